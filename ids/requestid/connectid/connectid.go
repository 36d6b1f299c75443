// Package connectid carries request IDs through the handlers and clients of connectrpc.com/connect, version 1.
// It is a module of its own, so that only its importers require Connect.
package connectid

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync"

	"connectrpc.com/connect"

	"github.com/idlint/idlint/ids/requestid"
)

// ServerInterceptor gives each call an ID by [requestid.Source.KeepOrNew], in its context and in the
// header of both request and response. A call that [requestid.Source.Middleware] has given one keeps that.
//
// If no ID can be minted, it logs the cause to the default slog logger and answers
// [connect.CodeInternal] without calling the handler.
func ServerInterceptor(source *requestid.Source) connect.Interceptor { return server{source} }

type server struct{ source *requestid.Source }

func (s server) WrapUnary(next connect.UnaryFunc) connect.UnaryFunc {
	return func(ctx context.Context, request connect.AnyRequest) (connect.AnyResponse, error) {
		call, ok := connect.CallInfoForHandlerContext(ctx) // Its response header is sent with an error too.
		if !ok || request.Spec().IsClient {
			return next(ctx, request)
		}
		ctx, err := s.admit(ctx, request.Header(), call.ResponseHeader())
		if err != nil {
			return nil, err
		}
		return next(ctx, request)
	}
}

func (s server) WrapStreamingHandler(next connect.StreamingHandlerFunc) connect.StreamingHandlerFunc {
	return func(ctx context.Context, conn connect.StreamingHandlerConn) error {
		ctx, err := s.admit(ctx, conn.RequestHeader(), conn.ResponseHeader())
		if err != nil {
			return err
		}
		return next(ctx, conn)
	}
}

func (server) WrapStreamingClient(next connect.StreamingClientFunc) connect.StreamingClientFunc {
	return next
}

func (s server) admit(ctx context.Context, request, response http.Header) (context.Context, error) {
	if !requestid.FromContext(ctx).IsZero() {
		return ctx, nil
	}
	id, err := s.source.KeepOrNew(request.Values(requestid.Header)...)
	if err != nil {
		slog.ErrorContext(ctx, "cannot mint a request ID", "error", err)
		return nil, connect.NewError(connect.CodeInternal, errors.New("cannot mint a request ID"))
	}
	request.Set(requestid.Header, id.String())
	response.Set(requestid.Header, id.String())
	return requestid.NewContext(ctx, id), nil
}

// ClientInterceptor sends the ID of each call's context. That replaces any in the
// request's header, which may be left from an earlier call with the same request.
func ClientInterceptor() connect.Interceptor { return client{} }

type client struct{}

func (client) WrapUnary(next connect.UnaryFunc) connect.UnaryFunc {
	return func(ctx context.Context, request connect.AnyRequest) (connect.AnyResponse, error) {
		if request.Spec().IsClient {
			passOn(ctx, request.Header())
		}
		return next(ctx, request)
	}
}

func (client) WrapStreamingClient(next connect.StreamingClientFunc) connect.StreamingClientFunc {
	return func(ctx context.Context, spec connect.Spec) connect.StreamingClientConn {
		conn := next(ctx, spec)
		return &clientConn{conn, sync.OnceFunc(func() { passOn(ctx, conn.RequestHeader()) })}
	}
}

// A clientConn sets the header only as that is sent. Connect appends the caller's
// headers after the interceptors have run, and a server keeps neither of two IDs.
type clientConn struct {
	connect.StreamingClientConn
	setHeader func()
}

func (c *clientConn) Send(message any) error {
	c.setHeader()
	return c.StreamingClientConn.Send(message)
}

func (c *clientConn) CloseRequest() error {
	c.setHeader()
	return c.StreamingClientConn.CloseRequest()
}

func (client) WrapStreamingHandler(next connect.StreamingHandlerFunc) connect.StreamingHandlerFunc {
	return next
}

func passOn(ctx context.Context, header http.Header) {
	if id := requestid.FromContext(ctx); !id.IsZero() {
		header.Set(requestid.Header, id.String())
	}
}
