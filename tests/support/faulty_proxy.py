"""A TCP proxy on loopback that stalls, cuts and delays the links through it."""

import asyncio
import contextlib
import threading

UP, DOWN = "up", "down"  # To the hub, and from it.
BOTH = (UP, DOWN)
CHUNK_BYTES = 1 << 16


class Pipe:
    """One direction of a link. The end of the stream is held and delayed like any data."""

    def __init__(self, reader, writer, delay):
        self.flowing = asyncio.Event()
        self._reader, self._writer, self._delay = reader, writer, delay
        self._queue = asyncio.Queue()

    async def run(self):
        await asyncio.gather(self._read(), self._write())

    def abort(self):
        self._writer.transport.abort()
        self.flowing.set()

    async def _read(self):
        data = None
        while data != b"":
            try:
                data = await self._reader.read(CHUNK_BYTES)
            except ConnectionError:
                data = b""
            self._queue.put_nowait((asyncio.get_running_loop().time() + self._delay(), data))

    async def _write(self):
        while True:
            due, data = await self._queue.get()
            await asyncio.sleep(due - asyncio.get_running_loop().time())
            await self.flowing.wait()
            if self._writer.is_closing():
                return
            if not data:
                with contextlib.suppress(OSError):
                    self._writer.write_eof()
                return
            self._writer.write(data)


class FaultyProxy:
    """It runs in a thread of its own. Each method has taken effect when it returns."""

    def __init__(self, hub_port):
        self._hub_port = hub_port
        self._links = {}
        self._delays = dict.fromkeys(BOTH, 0)
        self._stalled = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._serve, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}/"

    def stall(self, *directions, new_links=True):
        """Hold back all that is sent, and close nothing. By default in both directions.

        Without `new_links` only the open links stall, as when a NAT forgets them.
        """
        directions = directions or BOTH

        def stall():
            self._stalled = set(directions if new_links else ())
            for link in self._links.values():
                for direction in directions:
                    link[direction].flowing.clear()

        self._call(stall)

    def resume(self, old_links=True):
        """Deliver what was held back. Without `old_links`, only let new links work."""

        def resume():
            self._stalled = set()
            for pipe in self._pipes() if old_links else ():
                pipe.flowing.set()

        self._call(resume)

    def delay(self, seconds, *directions):
        """For what is sent from now on, on every link. By default in both directions."""
        self._call(lambda: self._delays.update(dict.fromkeys(directions or BOTH, seconds)))

    def cut(self):
        """Close every open link at both ends. What was held back is lost."""
        self._call(self._cut)

    def close(self):
        self._run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def _call(self, function):
        async def call():
            function()

        self._run(call())

    def _pipes(self):
        return [pipe for link in self._links.values() for pipe in link.values()]

    def _cut(self):
        for pipe in self._pipes():
            pipe.abort()

    async def _close(self):
        self._server.close()
        self._delays = dict.fromkeys(BOTH, 0)
        while tasks := asyncio.all_tasks() - {asyncio.current_task()}:
            self._cut()
            await asyncio.wait(tasks, timeout=0.1)

    async def _serve(self, client_reader, client_writer):
        try:
            hub_reader, hub_writer = await asyncio.open_connection("127.0.0.1", self._hub_port)
        except OSError:
            client_writer.transport.abort()
            return
        link = self._links[client_writer] = {
            UP: Pipe(client_reader, hub_writer, lambda: self._delays[UP]),
            DOWN: Pipe(hub_reader, client_writer, lambda: self._delays[DOWN]),
        }
        for direction in set(BOTH) - self._stalled:
            link[direction].flowing.set()
        await asyncio.gather(link[UP].run(), link[DOWN].run())
        del self._links[client_writer]
        client_writer.close()
        hub_writer.close()
