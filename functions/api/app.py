"""API Gateway: messages, history, operators and the pages."""

from mangum import Mangum

from xiaoer.web.app import create_app

handler = Mangum(create_app(), lifespan="off")
