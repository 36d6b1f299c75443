module github.com/idlint/idlint/ids/requestid/connectid

go 1.24.0

require (
	connectrpc.com/connect v1.19.1
	github.com/idlint/idlint/ids v0.1.0
)

require google.golang.org/protobuf v1.36.9 // indirect

replace github.com/idlint/idlint/ids => ../..
