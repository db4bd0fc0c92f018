"""Places an order with the official Python client, and prints what it saw. Its one argument is a job as JSON."""

import asyncio
import json
import os
import re
import sys

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client


def server_of(job):
    if "endpoint" in job:
        http = httpx2.AsyncClient(headers=job["headers"], timeout=60)
        return streamable_http_client(job["endpoint"], http_client=http)
    return StdioServerParameters(command=job["command"], args=job["args"], env=dict(os.environ))


async def order(job):
    async with Client(server_of(job)) as client:

        async def call(name, **arguments):
            result = await client.call_tool(name, arguments)
            parts = {part.type: part for part in result.content}
            if result.is_error:
                raise RuntimeError(f"{name}: {parts['text'].text}")
            return parts

        listing = await client.list_tools()
        page = await call("browser_navigate", url=job["page"])

        def ref(name):
            return re.search(rf'"{name}" \[(e\d+)\]', page["text"].text)[1]

        await call("browser_type", target=ref("Name"), text="Ada")
        await call("browser_select_option", target=ref("Size"), values=["Large"])
        outcome = await call("browser_click", target=ref("Order"))
        picture = await call("browser_take_screenshot", type="png")
        return {
            "version": client.protocol_version,
            "tools": [tool.name for tool in listing.tools],
            "text": outcome["text"].text,
            "image": picture["image"].data,
        }


print(json.dumps(asyncio.run(order(json.loads(sys.argv[1])))))
