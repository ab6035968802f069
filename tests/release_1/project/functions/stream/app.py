"""API Gateway, streaming: the same app as `api`, served by run.sh under the Lambda Web Adapter, as Mangum buffers."""

import gc

gc.set_threshold(300_000)  # as in `api`

from xiaoer.web.app import create_app

app = create_app("stream", "pages")  # the Web Adapter waits for `/health`
