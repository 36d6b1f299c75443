// Package grpcid carries request IDs through gRPC servers and clients, in the metadata x-request-id.
// It is a module of its own, so that only its importers require gRPC.
package grpcid

import (
	"context"
	"log/slog"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/idlint/idlint/ids/requestid"
)

// UnaryServerInterceptor gives each call an ID by [requestid.Source.KeepOrNew], in its context,
// its incoming metadata and its response header.
//
// If no ID can be minted, it logs the cause to the default slog logger and answers
// [codes.Internal] without calling the handler.
func UnaryServerInterceptor(source *requestid.Source) grpc.UnaryServerInterceptor {
	return func(ctx context.Context, request any, _ *grpc.UnaryServerInfo, handler grpc.UnaryHandler) (any, error) {
		ctx, err := admit(ctx, source)
		if err != nil {
			return nil, err
		}
		return handler(ctx, request)
	}
}

// StreamServerInterceptor is [UnaryServerInterceptor] for streams.
func StreamServerInterceptor(source *requestid.Source) grpc.StreamServerInterceptor {
	return func(server any, stream grpc.ServerStream, _ *grpc.StreamServerInfo, handler grpc.StreamHandler) error {
		ctx, err := admit(stream.Context(), source)
		if err != nil {
			return err
		}
		return handler(server, serverStream{stream, ctx})
	}
}

type serverStream struct {
	grpc.ServerStream
	ctx context.Context
}

func (s serverStream) Context() context.Context { return s.ctx }

func admit(ctx context.Context, source *requestid.Source) (context.Context, error) {
	incoming, ok := metadata.FromIncomingContext(ctx) // a copy
	if !ok {
		incoming = metadata.MD{}
	}
	id, err := source.KeepOrNew(incoming.Get(requestid.Header)...)
	if err != nil {
		slog.ErrorContext(ctx, "cannot mint a request ID", "error", err)
		return nil, status.Error(codes.Internal, "cannot mint a request ID")
	}
	incoming.Set(requestid.Header, id.String())
	// This fails if an earlier interceptor has sent the header, which is no reason to fail the call.
	_ = grpc.SetHeader(ctx, metadata.Pairs(requestid.Header, id.String()))
	return requestid.NewContext(metadata.NewIncomingContext(ctx, incoming), id), nil
}

// UnaryClientInterceptor sends the ID of each call's context, unless the outgoing metadata has one already.
func UnaryClientInterceptor() grpc.UnaryClientInterceptor {
	return func(ctx context.Context, method string, request, reply any, conn *grpc.ClientConn,
		invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
		return invoke(passOn(ctx), method, request, reply, conn, options...)
	}
}

// StreamClientInterceptor is [UnaryClientInterceptor] for streams.
func StreamClientInterceptor() grpc.StreamClientInterceptor {
	return func(ctx context.Context, desc *grpc.StreamDesc, conn *grpc.ClientConn, method string,
		open grpc.Streamer, options ...grpc.CallOption) (grpc.ClientStream, error) {
		return open(passOn(ctx), desc, conn, method, options...)
	}
}

func passOn(ctx context.Context) context.Context {
	id := requestid.FromContext(ctx)
	if outgoing, _ := metadata.FromOutgoingContext(ctx); id.IsZero() || len(outgoing.Get(requestid.Header)) > 0 {
		return ctx
	}
	return metadata.AppendToOutgoingContext(ctx, requestid.Header, id.String())
}
