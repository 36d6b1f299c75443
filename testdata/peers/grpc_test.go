package peers

import (
	"context"
	"net"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	health "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/grpc/test/bufconn"

	"github.com/idlint/idlint/ids/requestid"
	"github.com/idlint/idlint/ids/requestid/grpcid"
)

// healthServer is a service with one unary method and one that streams. Both fail for a request that names a service.
type healthServer struct {
	health.UnimplementedHealthServer
	handled
}

func (s healthServer) Check(ctx context.Context, request *health.HealthCheckRequest) (*health.HealthCheckResponse, error) {
	return &health.HealthCheckResponse{}, s.record(ctx, metadata.ValueFromIncomingContext(ctx, "x-request-id"), request.Service != "")
}

func (s healthServer) Watch(request *health.HealthCheckRequest, stream health.Health_WatchServer) error {
	response, err := s.Check(stream.Context(), request)
	if err != nil {
		return err
	}
	return stream.Send(response)
}

type grpcCall func(context.Context, health.HealthClient, *health.HealthCheckRequest) (metadata.MD, error)

func serveGRPC(t *testing.T, source *requestid.Source, call grpcCall) caller {
	server := grpc.NewServer(
		grpc.ChainUnaryInterceptor(grpcid.UnaryServerInterceptor(source)),
		grpc.ChainStreamInterceptor(grpcid.StreamServerInterceptor(source)),
	)
	seen, listener := newHandled(), bufconn.Listen(1<<16)
	health.RegisterHealthServer(server, healthServer{handled: seen})
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)

	target, credentials := "passthrough:///in-memory", grpc.WithTransportCredentials(insecure.NewCredentials())
	conn, err := grpc.NewClient(target, credentials,
		grpc.WithChainUnaryInterceptor(grpcid.UnaryClientInterceptor()),
		grpc.WithChainStreamInterceptor(grpcid.StreamClientInterceptor()),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return listener.DialContext(ctx) }),
	)
	check(t, err)
	t.Cleanup(func() { check(t, conn.Close()) })

	return func(ctx context.Context, header []string, fail bool) exchange {
		request := &health.HealthCheckRequest{}
		if fail {
			request.Service = "unknown"
		}
		response, err := call(metadata.NewOutgoingContext(ctx, metadata.MD{"x-request-id": header}), health.NewHealthClient(conn), request)
		return seen.with(response.Get("x-request-id"), err, status.Code(err) == codes.Internal)
	}
}

func TestGRPC(t *testing.T) {
	for name, call := range map[string]grpcCall{
		"unary": func(ctx context.Context, client health.HealthClient, request *health.HealthCheckRequest) (header metadata.MD, err error) {
			_, err = client.Check(ctx, request, grpc.Header(&header))
			return header, err
		},
		"stream": func(ctx context.Context, client health.HealthClient, request *health.HealthCheckRequest) (metadata.MD, error) {
			stream, err := client.Watch(ctx, request)
			if err != nil {
				return nil, err
			}
			_, err = stream.Recv()
			header, _ := stream.Header()
			return header, err
		},
	} {
		t.Run(name, func(t *testing.T) {
			checkInterceptors(t, func(source *requestid.Source) caller { return serveGRPC(t, source, call) })
		})
	}
}
