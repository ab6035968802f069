"""Which callers a route lets in, as FastAPI's dependencies."""

from typing import Annotated, Any

from fastapi import Depends
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from xiaoer.web.callers import Caller as Caller
from xiaoer.web.callers import Role, caller_of

_bearer = HTTPBearer(auto_error=False, description="The API key, a staff key or a customer token")


def allowing(*roles: Role) -> Any:
    def authenticate(credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> Caller:
        caller = caller_of(credentials.credentials if credentials else "")
        caller.require_role(*roles)
        return caller

    return Depends(authenticate)


Shop = Annotated[Caller, allowing("shop")]
ShopOrStaff = Annotated[Caller, allowing("shop", "supervisor", "staff")]
ShopOrSupervisor = Annotated[Caller, allowing("shop", "supervisor")]
ShopOrCustomer = Annotated[Caller, allowing("shop", "customer")]
Anyone = Annotated[Caller, allowing("shop", "supervisor", "staff", "customer")]


def _if_known(credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> Caller | None:
    return caller_of(credentials.credentials, renewing=True) if credentials else None


Stranger = Annotated[Caller | None, Depends(_if_known)]
