"""The floor: a POST makes each socket of its table receive a message. No database, no rendering."""

import sys
from collections import defaultdict

import uvicorn

rooms = defaultdict(list)


def relay(size):
    message = {"type": "websocket.send", "text": '<div data-entry="0">'.ljust(size, "x")}

    async def application(scope, receive, send):
        room = rooms[scope["path"].split("/")[2]]
        await receive()
        if scope["type"] == "http":
            for listener in room:
                await listener(message)
            await send({"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"0")]})
            await send({"type": "http.response.body"})
            return
        await send({"type": "websocket.accept"})
        await send(message)
        room.append(send)
        await receive()
        room.remove(send)

    return application


if __name__ == "__main__":
    port, size = map(int, sys.argv[1:])
    options = {"lifespan": "off", "log_level": "warning", "ws_per_message_deflate": False}
    uvicorn.run(relay(size), host="127.0.0.1", port=port, timeout_keep_alive=130, **options)
