// Package connect2id carries request IDs through the servers and clients of connectrpc.com/connect/v2.
// It is a module of its own, so that only its importers require Connect.
package connect2id

import (
	"context"
	"log/slog"

	"connectrpc.com/connect/v2"

	"github.com/idlint/idlint/ids/requestid"
)

// ServerInterceptor gives each call an ID by [requestid.Source.KeepOrNew], in its context and in the
// header of both request and response. A call whose context has one already, from
// [requestid.Source.Middleware] or from a client in the same process, keeps that.
//
// If no ID can be minted, it logs the cause to the default slog logger and answers
// [connect.CodeInternal] without calling the handler.
func ServerInterceptor(source *requestid.Source) connect.ServerInterceptor {
	return func(next connect.ServerFunc) connect.ServerFunc {
		return func(ctx context.Context, spec connect.Spec, stream connect.ServerStream) error {
			call, ok := connect.CallInfoForServerContext(ctx)
			if !ok || !requestid.FromContext(ctx).IsZero() {
				return next(ctx, spec, stream)
			}
			id, err := source.KeepOrNew(call.RequestHeader().Values(requestid.Header)...)
			if err != nil {
				slog.ErrorContext(ctx, "cannot mint a request ID", "error", err)
				return connect.NewError(connect.CodeInternal, "cannot mint a request ID")
			}
			call.RequestHeader().Set(requestid.Header, id.String())
			call.ResponseHeader().Set(requestid.Header, id.String())
			return next(requestid.NewContext(ctx, id), spec, stream)
		}
	}
}

// ClientInterceptor sends the ID of each call's context. That replaces any in the
// request's header, which may be left from an earlier call with the same [connect.CallInfo].
func ClientInterceptor() connect.ClientInterceptor {
	return func(next connect.ClientFunc) connect.ClientFunc {
		return func(ctx context.Context, spec connect.Spec) (connect.ClientStream, error) {
			call, ok := connect.CallInfoForClientContext(ctx)
			if id := requestid.FromContext(ctx); ok && !id.IsZero() {
				call.RequestHeader().Set(requestid.Header, id.String())
			}
			return next(ctx, spec)
		}
	}
}
