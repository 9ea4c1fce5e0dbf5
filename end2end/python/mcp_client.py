"""Collects an invoice with the official Python client, over each transport and in each era. Prints what it saw."""

import asyncio
import json
import os
import sys
from typing import Any

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

URL, BINARY = sys.argv[1:]
KEY = os.environ["SETTLEMATE_AGENT_KEY"]


async def collect(server: Any, mode: str, cents: int) -> dict[str, Any]:
    async with Client(server, mode=mode) as client:
        overdue = await client.call_tool("list_overdue", {})
        charge = {"payerId": overdue.structured_content["overdue"][0]["payerId"], "description": "Part payment"}
        paid = await client.call_tool("charge_now", {**charge, "amountCents": cents})
        refused = await client.call_tool("charge_now", {**charge, "amountCents": 900_000})
        return {
            "revision": client.protocol_version,
            "paid": [paid.is_error, paid.structured_content["status"]],
            "refused": [refused.is_error, refused.structured_content["reason"]],
        }


async def main() -> None:
    bridge = StdioServerParameters(command=BINARY, args=["mcp", "--url", URL], env={"SETTLEMATE_AGENT_KEY": KEY})
    seen = []
    async with httpx2.AsyncClient(headers={"Authorization": f"Bearer {KEY}"}, trust_env=False) as http:
        for mode in ("legacy", "auto"):
            for server in (streamable_http_client(f"{URL}/mcp", http_client=http), bridge):
                seen.append(await collect(server, mode, cents=100 + len(seen)))
    print(json.dumps(seen))


asyncio.run(main())
