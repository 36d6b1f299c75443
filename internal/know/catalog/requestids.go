package catalog

// Each framework's own header getters and per-request store stand with its router.
var requestIDLibraries = []Library{
	{paths("github.com/go-chi/chi/middleware github.com/go-chi/chi/v5/middleware"), []Row{
		{"RequestID", TrustInbound{OnlyKeeps: true}},
		{"Logger RequestLogger DefaultLogger DefaultLogFormatter", LogsRequestID{}},
		{"GetReqID", RequestID{}},
		{"RequestIDKey", RequestIDKey{}},
		{"RequestIDHeader", HeaderName{"X-Request-Id"}},
	}},
	// It installs chi's RequestID, and logs what that takes in. The next major version does neither.
	{paths("github.com/go-chi/httplog/v2"), []Row{
		{"RequestLogger", TrustInbound{}},
	}},
	// kratos has no middleware for request IDs: services read them from the transport's headers, or from metadata.
	{paths("github.com/go-kratos/kratos/v2/transport github.com/go-kratos/kratos/v3/transport"), []Row{
		{"Transporter.RequestHeader", Headers{Request}},
		{"Transporter.ReplyHeader", Headers{Response}},
		{on("Header", "Get Values"), GetHeader{0, Either}},
		{on("Header", "Set Add"), SetHeader{0, 1, Either}},
	}},
	{paths("github.com/go-kratos/kratos/v2/metadata github.com/go-kratos/kratos/v3/metadata"), []Row{
		{"Metadata Metadata.Get Metadata.Values", GetHeader{0, Request}},
		{on("Metadata", "Set Add"), SetHeader{0, 1, Either}},
	}},
	{paths("github.com/gin-contrib/requestid github.com/hertz-contrib/requestid github.com/kataras/iris/v12/middleware/requestid"), []Row{
		{"New", TrustInbound{}},
		{"Get", RequestID{}},
	}},
	{paths("github.com/kataras/iris/v12/context"), []Row{
		{"Context.GetID", RequestID{}},
	}},
	{paths("github.com/labstack/echo/middleware github.com/labstack/echo/v4/middleware github.com/labstack/echo/v5/middleware"), []Row{
		{"RequestID RequestIDWithConfig", TrustInbound{}},
	}},
	{paths("github.com/labstack/echo/v4/middleware github.com/labstack/echo/v5/middleware"), []Row{
		{"RequestLoggerValues.RequestID", RequestID{}},
	}},
	{paths("github.com/labstack/echo/v5/middleware"), []Row{
		{"RequestIDConfig.ToMiddleware", TrustInbound{}},
	}},
	{paths("github.com/gofiber/fiber/v2/middleware/requestid"), []Row{
		{"New", TrustInbound{}},
	}},
	// This version refuses all but printable ASCII, so it does not accept any value.
	{paths("github.com/gofiber/fiber/v3/middleware/requestid"), []Row{
		{"FromContext", RequestID{}},
	}},
	{paths("github.com/gofiber/fiber/v3"), []Row{
		{on("Ctx DefaultCtx", "RequestID"), RequestID{}},
	}},
	// goa makes a new ID unless one of these options is given.
	{paths("goa.design/goa/v3/middleware"), []Row{
		{"RequestIDKey", RequestIDKey{}},
		{"UseRequestIDOption RequestIDHeaderOption", TrustInbound{}},
	}},
	{paths("goa.design/goa/v3/http/middleware"), []Row{
		{"UseXRequestIDHeaderOption RequestIDHeaderOption", TrustInbound{}},
	}},
	{paths("goa.design/goa/v3/grpc/middleware"), []Row{
		{"UseXRequestIDMetadataOption", TrustInbound{}},
	}},
	{paths("github.com/rs/zerolog/hlog"), []Row{
		{"IDFromRequest IDFromCtx", RequestID{}},
	}},
	{paths("google.golang.org/grpc/metadata"), []Row{
		{"MD MD.Get", GetHeader{0, Request}},
		{"ValueFromIncomingContext", GetHeader{1, Request}},
		{on("MD", "Set Append"), SetHeader{0, 1, Either}},
	}},
	{paths("github.com/aws/aws-lambda-go/lambdacontext"), []Row{
		{"LambdaContext.AwsRequestID", RequestID{}},
	}},
	{paths("github.com/aws/aws-lambda-go/events"), []Row{
		{on("APIGatewayProxyRequestContext APIGatewayWebsocketProxyRequestContext", "RequestID ExtendedRequestID"), RequestID{}},
		{on("APIGatewayV2HTTPRequestContext LambdaFunctionURLRequestContext AppSyncLambdaAuthorizerRequestContext", "RequestID"), RequestID{}},
		{spelled("APIGateway*RequestTypeRequestContext.RequestID", "CustomAuthorizer V2CustomAuthorizerV1"), RequestID{}},
	}},
	{paths("github.com/aws/aws-sdk-go-v2/aws/middleware"), []Row{
		{"GetRequestIDMetadata", RequestID{Provider: true}},
	}},
	{paths("github.com/aws/aws-sdk-go-v2/aws/transport/http"), []Row{
		{on("ResponseError", "RequestID ServiceRequestID"), RequestID{Provider: true}},
	}},
}
