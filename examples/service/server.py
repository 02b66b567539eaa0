"""An MCP server over HTTP that gives each caller their own tools lazily: uvicorn server:app"""

import os
from typing import Any

import jwt
from mcp import types
from mcp.server.auth.middleware.auth_context import get_access_token
from mcp.server.auth.provider import AccessToken
from mcp.server.auth.settings import AuthSettings
from mcp.server.lowlevel import Server

import toolcrib

ISSUER, AUDIENCE, PUBLIC_KEY = os.environ["ISSUER"], os.environ["AUDIENCE"], os.environ["PUBLIC_KEY"]
crib = toolcrib.open("tools.crib", config="toolcrib.yaml", audit="/dev/stdout")


class Verifier:
    async def verify_token(self, token: str) -> AccessToken | None:
        try:
            required = {"require": ["exp", "sub", "tenant"]}
            claims = jwt.decode(token, PUBLIC_KEY, ["RS256"], required, audience=AUDIENCE, issuer=ISSUER)  # type: ignore[arg-type]
        except jwt.InvalidTokenError:
            return None
        return AccessToken(token=token, client_id=claims["sub"], scopes=claims.get("scope", "").split(), claims=claims)


async def toolbox() -> toolcrib.Toolbox:
    """The caller comes from the verified token, and never from the request's own content."""
    token = get_access_token()
    assert token
    assert token.claims
    user, tenant = token.claims["sub"], token.claims["tenant"]
    return toolcrib.Toolbox(await crib.asession(route="support", scopes=token.scopes, tenant=tenant, user=user))


async def list_tools(_context: Any, _params: Any) -> types.ListToolsResult:
    offered = await (await toolbox()).atools()
    tools = [types.Tool(name=tool.name, description=tool.description, input_schema=tool.input_schema) for tool in offered]
    return types.ListToolsResult(tools=tools, cache_scope="private")


async def call_tool(_context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
    reply = await (await toolbox()).acall(params.name, params.arguments)
    return types.CallToolResult.model_validate({"content": reply.content, "isError": reply.is_error})


auth = AuthSettings.model_validate({"issuer_url": ISSUER, "resource_server_url": AUDIENCE, "validate_token_resource": False})
server = Server("shop", on_list_tools=list_tools, on_call_tool=call_tool)
app = server.streamable_http_app(stateless_http=True, host=os.environ.get("HOST", "127.0.0.1"), auth=auth, token_verifier=Verifier())
