// Package sqlcdb holds what sqlc generates under the overrides in sqlc.yaml.
// That is committed, since sqlc takes minutes to build and never reads the ids package.
package sqlcdb

//go:generate go run github.com/sqlc-dev/sqlc/cmd/sqlc@v1.31.1 generate
