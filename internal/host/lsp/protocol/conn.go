package protocol

import (
	"context"
	"io"

	"github.com/sourcegraph/jsonrpc2"
)

// Connect exchanges messages over two streams, and closes out at the end. The handler gets one message at a time, in order.
func Connect(ctx context.Context, in io.Reader, out io.WriteCloser, handler jsonrpc2.Handler) *jsonrpc2.Conn {
	streams := struct {
		io.Reader
		io.WriteCloser
	}{in, out}
	return jsonrpc2.NewConn(ctx, jsonrpc2.NewBufferedStream(streams, jsonrpc2.VSCodeObjectCodec{}), handler)
}
