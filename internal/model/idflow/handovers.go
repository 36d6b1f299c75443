package idflow

import "github.com/idlint/idlint/internal/result/record"

// Handovers returns where the package serves routers that others fill. Only a driver that links packages asks for them.
func (p *Package) Handovers() []record.Handover { return p.routers.Handovers() }
