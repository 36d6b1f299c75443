module github.com/idlint/idlint/ids/requestid/grpcid

go 1.24

require (
	github.com/idlint/idlint/ids v0.1.0
	google.golang.org/grpc v1.72.2
)

require (
	golang.org/x/net v0.35.0 // indirect
	golang.org/x/sys v0.30.0 // indirect
	golang.org/x/text v0.22.0 // indirect
	google.golang.org/genproto/googleapis/rpc v0.0.0-20250218202821-56aae31c358a // indirect
	google.golang.org/protobuf v1.36.5 // indirect
)

replace github.com/idlint/idlint/ids => ../..
