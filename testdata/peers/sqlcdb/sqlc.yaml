version: "2"
sql:
  - engine: postgresql
    schema: schema.sql
    queries: queries.sql
    gen:
      go:
        package: sqlcdb
        out: .
        sql_package: pgx/v5
        overrides:
          - column: users.id
            go_type: {import: github.com/idlint/idlint/testdata/peers/kinds, type: UserAlias}
          - column: orders.id
            go_type: {import: github.com/idlint/idlint/testdata/peers/kinds, type: OrderID}
          - column: orders.user_id
            go_type: {import: github.com/idlint/idlint/testdata/peers/kinds, type: UserAlias, pointer: true}
          - column: orders.event_id
            go_type: {import: github.com/idlint/idlint/testdata/peers/kinds, type: EventAlias}
