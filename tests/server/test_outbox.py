import asyncio

from app.web.outbox import MOST_QUEUED, Outbox


def test_a_thousand_readers_who_stop_at_once_are_closed_and_the_next_viewer_misses_nothing():
    async def broadcast():
        received, never = [], asyncio.Event()

        async def read(message):
            received.append(message["text"])

        stalled = [Outbox(lambda _: never.wait()) for _ in range(1000)]
        viewers, frames = [*stalled, Outbox(read)], [str(number) for number in range(MOST_QUEUED + 5)]
        for frame in frames:
            for viewer in viewers:
                viewer.send(frame)
            posted = asyncio.Event()
            asyncio.get_running_loop().call_soon(posted.set)
            await posted.wait()
        assert received == frames
        assert all(viewer.closed for viewer in stalled)

    asyncio.run(broadcast())
