// Orders is a small HTTP service that shows the ids packages at work. Its records
// have TypeIDs, which appear only in its log; clients use an organisation's slug
// and their own order references. It keeps its data in memory.
//
//	go run -C examples/orders . -region local
//	curl -i localhost:8080/orgs -d '{"name": "Acme Corp"}'
//	curl -i localhost:8080/orgs/acme-corp/orders -H "Authorization: Bearer $KEY" \
//		-d '{"reference": "po-1001", "item": "anvil", "quantity": 2}'
package main

import (
	"flag"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"time"

	"github.com/idlint/idlint/examples/orders/internal/api"
	"github.com/idlint/idlint/examples/orders/internal/shop"
	"github.com/idlint/idlint/ids"
	"github.com/idlint/idlint/ids/requestid"
)

func main() {
	addr := flag.String("addr", "localhost:8080", "the address to listen on")
	region := flag.String("region", "", `the region in request IDs, such as "us1" or "local" (required)`)
	flag.Parse()
	if err := serve(*addr, *region); err != nil {
		fmt.Fprintln(os.Stderr, "orders:", err)
		os.Exit(1)
	}
}

func serve(addr, region string) error {
	// The one generator is made here, and injected into all that mints.
	handler, err := newHandler(ids.NewGenerator(), region, slog.NewJSONHandler(os.Stderr, nil))
	if err != nil {
		return err
	}
	server := &http.Server{Addr: addr, Handler: handler, ReadTimeout: 10 * time.Second}
	return server.ListenAndServe()
}

func newHandler(gen ids.Generator, region string, logs slog.Handler) (http.Handler, error) {
	source, err := requestid.NewSource(gen, region)
	if err != nil {
		return nil, err
	}
	logger := slog.New(requestid.NewLogHandler(logs))
	return source.Middleware(api.New(shop.New(gen, logger), logger)), nil
}
