module github.com/idlint/idlint/ids/requestid/connect2id

go 1.26.0

require (
	connectrpc.com/connect/v2 v2.0.2
	github.com/idlint/idlint/ids v0.1.0
)

replace github.com/idlint/idlint/ids => ../..
