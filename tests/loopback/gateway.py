"""Discord's gateway: one session, resumable until it is invalidated or replaced."""

import asyncio
import json
from contextlib import suppress

from aiohttp import web

from tests.loopback import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


class Gateway:
    def __init__(self, servers):
        self._servers = servers
        self.connected = asyncio.Event()
        self.session, self.resume_count = 0, 0
        self.resume_address = None
        """By default, the address at which the session began."""
        self._events = None
        self._outgoing = self._transport = None

    def dispatch_event(self, name, data):
        """With no session, the event is lost."""
        if self._events is not None:
            self._events.append(json.dumps({"op": DISPATCH, "t": name, "s": len(self._events) + 1, "d": data}))
            if self.connected.is_set():
                self._outgoing.put_nowait(self._events[-1])

    def drop_connection(self, *, resumable):
        self.connected.clear()
        if not resumable:
            self._events = None
        if self._transport:
            self._transport.abort()

    async def handle_connection(self, request):
        socket, outgoing = web.WebSocketResponse(), asyncio.Queue()
        await socket.prepare(request)
        self._outgoing, self._transport = outgoing, request.transport
        writer = asyncio.create_task(_write_frames(socket, outgoing))
        self._send_frame(HELLO, {"heartbeat_interval": 41250})
        try:
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT and self._outgoing is outgoing:
                    self._handle_frame(frame.json(), str(request.url.with_query(None)))
        finally:
            writer.cancel()
            if self._outgoing is outgoing:
                self.connected.clear()
        return socket

    def _send_frame(self, op, data=None):
        self._outgoing.put_nowait(json.dumps({"op": op, "d": data}))

    def _handle_frame(self, frame, address):
        op, data = frame["op"], frame["d"]
        if op == HEARTBEAT:
            self._send_frame(HEARTBEAT_ACK)
        elif op == IDENTIFY:
            self._start_session(address)
        elif op == RESUME and (self._events is None or data["session_id"] != str(self.session)):
            self._send_frame(INVALID_SESSION, False)
        elif op == RESUME:
            for event in self._events[data["seq"] :]:
                self._outgoing.put_nowait(event)
            self.resume_count += 1
            self.connected.set()
            self.dispatch_event("RESUMED", {})

    def _start_session(self, address):
        self.session += 1
        self._events = []
        self.connected.set()
        servers = [{"id": str(server), "unavailable": True} for server in self._servers]
        session = {"session_id": str(self.session), "resume_gateway_url": self.resume_address or address}
        self.dispatch_event("READY", {"user": payloads.build_user(payloads.BOT), "guilds": servers, **session})
        for server, channels in self._servers.items():
            self.dispatch_event("GUILD_CREATE", payloads.build_guild(server, channels))


async def _write_frames(socket, outgoing):
    with suppress(ConnectionError):
        while True:
            await socket.send_str(await outgoing.get())
