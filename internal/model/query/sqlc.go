package query

// ExportGenerated publishes what the queries that sqlc generated do with their arguments.
func (m *Model) ExportGenerated() {}
