package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"os"
	"strings"
	"text/template"

	"golang.org/x/tools/txtar"
)

//go:embed fleet.txtar.tmpl
var fleetTemplate string

const entitiesPerService = 12

type service struct {
	Name     string
	Entities []entity
}

type entity struct {
	Name, Prefix string
	// Faulty says that its code mints an ID inline and shows it in a route, so that there are findings to report.
	Faulty bool
}

// writeFleet writes one module of services that share an ID package, each with models, a store, handlers and migrations.
func writeFleet(dir string, size int) error {
	services := make([]service, size)
	for i := range services {
		services[i].Name = "svc" + letters(i)
		for j := range entitiesPerService {
			suffix := letters(i*entitiesPerService + j)
			services[i].Entities = append(services[i].Entities, entity{"Item" + suffix, "p" + suffix, j == 0})
		}
	}
	var text bytes.Buffer
	if err := template.Must(template.New("fleet").Parse(fleetTemplate)).Execute(&text, services); err != nil {
		return fmt.Errorf("generating the fleet: %w", err)
	}
	files, err := txtar.FS(txtar.Parse(text.Bytes()))
	if err != nil {
		return err
	}
	return os.CopyFS(dir, files)
}

// letters spells a number with a to j for its digits.
func letters(n int) string {
	return strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, fmt.Sprintf("%04d", n))
}
