"""Starts examples/service/server.py on loopback, and uses it as two tenants with the official client. It runs in a project."""

import asyncio
import os
import socket
import subprocess
import sys
import time

import httpx2
import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

key = rsa.generate_private_key(65537, 2048)
public = key.public_key().public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
listener = socket.create_server(("127.0.0.1", 0))
url = f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"


def headers(tenant, signer=key):
    claims = {"iss": "https://login.example", "aud": url, "exp": time.time() + 600, "sub": "ann", "tenant": tenant}
    return {"Authorization": "Bearer " + jwt.encode(claims, signer, "RS256")}


async def main():
    for tenant in ("acme", "rival"):
        async with (
            httpx2.AsyncClient(headers=headers(tenant), timeout=60) as http,
            Client(streamable_http_client(url, http_client=http)) as client,
        ):
            assert "search_tools" in [tool.name for tool in (await client.list_tools()).tools]
            assert "shop/order_get" in (await client.call_tool("search_tools", {"query": "get an order"})).content[0].text
            result = await client.call_tool("call_tool", {"id": "shop/order_get", "arguments": {"order_id": "1"}})
            assert f'"shop_id": "{tenant}"' in result.content[0].text, result
    for forged in ({}, headers("acme", rsa.generate_private_key(65537, 2048))):
        assert httpx2.post(url, headers=forged, json={}).status_code == 401


command = [sys.executable, "-B", "-m", "uvicorn", "--app-dir", sys.argv[1], "--fd", str(listener.fileno()), "server:app"]
settings = {"ISSUER": "https://login.example", "AUDIENCE": url, "PUBLIC_KEY": public.decode()}
with subprocess.Popen(command, env={**os.environ, **settings}, pass_fds=[listener.fileno()]) as server:
    try:
        asyncio.run(main())
    finally:
        server.terminate()
