"""API Gateway, streaming: the same app as `api`, served by run.sh under the Lambda Web Adapter, as Mangum buffers."""

from xiaoer.web.app import create_app

app = create_app("stream", "pages")  # the Web Adapter waits for `/health`
