package peers

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"

	"connectrpc.com/connect"
	connect2 "connectrpc.com/connect/v2"
	"connectrpc.com/connect/v2/connecthttp"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/idlint/idlint/ids"
	"github.com/idlint/idlint/ids/requestid"
	"github.com/idlint/idlint/ids/requestid/connect2id"
	"github.com/idlint/idlint/ids/requestid/connectid"
)

const procedure = "/shop.Orders/Place"

// A failure is a request that says whether its handler is to fail.
type failure = wrapperspb.BoolValue

// A connectServer returns a handler, and a way to call it once that is served.
type connectServer func(*requestid.Source) (http.Handler, func(*httptest.Server) caller)

func connectUnary(source *requestid.Source) (http.Handler, func(*httptest.Server) caller) {
	seen := newHandled()
	handler := connect.NewUnaryHandler(procedure, func(ctx context.Context, r *connect.Request[failure]) (*connect.Response[failure], error) {
		return connect.NewResponse(r.Msg), seen.record(ctx, r.Header().Values(requestid.Header), r.Msg.Value)
	}, connect.WithInterceptors(connectid.ServerInterceptor(source)))
	return handler, func(server *httptest.Server) caller {
		return func(ctx context.Context, header []string, fail bool) exchange {
			ctx, call := connect.NewClientContext(ctx)
			_, err := connectClient(server).CallUnary(ctx, connectRequest(header, fail))
			return seen.with(call.ResponseHeader().Values(requestid.Header), err, connect.CodeOf(err) == connect.CodeInternal)
		}
	}
}

func connectStream(source *requestid.Source) (http.Handler, func(*httptest.Server) caller) {
	seen := newHandled()
	serve := func(ctx context.Context, r *connect.Request[failure], _ *connect.ServerStream[failure]) error {
		return seen.record(ctx, r.Header().Values(requestid.Header), r.Msg.Value)
	}
	handler := connect.NewServerStreamHandler(procedure, serve, connect.WithInterceptors(connectid.ServerInterceptor(source)))
	return handler, func(server *httptest.Server) caller {
		return func(ctx context.Context, header []string, fail bool) exchange {
			stream, err := connectClient(server).CallServerStream(ctx, connectRequest(header, fail))
			if err != nil {
				return exchange{err: err}
			}
			defer func() { _ = stream.Close() }()
			stream.Receive()
			return seen.with(stream.ResponseHeader().Values(requestid.Header), stream.Err(), connect.CodeOf(stream.Err()) == connect.CodeInternal)
		}
	}
}

func connectClient(server *httptest.Server) *connect.Client[failure, failure] {
	return connect.NewClient[failure, failure](server.Client(), server.URL+procedure, connect.WithInterceptors(connectid.ClientInterceptor()))
}

func connectRequest(header []string, fail bool) *connect.Request[failure] {
	request := connect.NewRequest(wrapperspb.Bool(fail))
	request.Header()[requestid.Header] = header
	return request
}

// In version 2, one interceptor serves every kind of call.
func connectVersion2(source *requestid.Source) (http.Handler, func(*httptest.Server) caller) {
	seen, spec, mux := newHandled(), connect2.Spec{Procedure: procedure}, http.NewServeMux()
	service := connect2.NewServer(connect2id.ServerInterceptor(source))
	service.Register(connect2.Method{Spec: spec, Handler: func(ctx context.Context, _ connect2.Spec, stream connect2.ServerStream) error {
		var fail failure
		if err := stream.Receive(&fail); err != nil {
			return err
		}
		call, _ := connect2.CallInfoForServerContext(ctx)
		if err := seen.record(ctx, call.RequestHeader().Values(requestid.Header), fail.Value); err != nil {
			return err
		}
		return stream.Send(&fail)
	}})
	connecthttp.Mount(mux, service)
	return mux, func(server *httptest.Server) caller {
		client := connect2.NewClient(connecthttp.NewTransport(server.Client(), server.URL), connect2id.ClientInterceptor())
		return func(ctx context.Context, header []string, fail bool) exchange {
			ctx, call := connect2.NewClientContext(ctx)
			call.RequestHeader().SetValues(requestid.Header, header)
			err := client.CallUnary(ctx, spec, wrapperspb.Bool(fail), new(failure))
			return seen.with(call.ResponseHeader().Values(requestid.Header), err, err != nil && connect2.CodeOf(err) == connect2.CodeInternal)
		}
	}
}

func TestConnect(t *testing.T) {
	for name, newServer := range map[string]connectServer{"unary": connectUnary, "stream": connectStream, "version 2": connectVersion2} {
		t.Run(name, func(t *testing.T) {
			serve := func(source *requestid.Source, wrap func(http.Handler) http.Handler) caller {
				handler, dial := newServer(source)
				server := httptest.NewServer(wrap(handler))
				t.Cleanup(server.Close)
				return dial(server)
			}
			checkInterceptors(t, func(source *requestid.Source) caller {
				return serve(source, func(h http.Handler) http.Handler { return h })
			})

			source := newSource(t, ids.NewGenerator())
			if got := serve(source, source.Middleware)(t.Context(), nil, false); len(got.response) != 1 || got.response[0] != got.inContext {
				t.Errorf("behind the HTTP middleware: got %+v, want one ID", got)
			}
		})
	}
}
