"""What a client may send on the socket."""

import msgspec


class Frame(msgspec.Struct, tag_field="type", tag=str.lower, gc=False):
    pass


class Move(Frame):
    prompt: int
    move: str


class Undo(Frame):
    id: int


class Preview(Frame):
    prompt: int


class Hint(Frame):
    prompt: int


class Chat(Frame):
    text: str
    name: str | None = None


class Ping(Frame):
    pass


decode = msgspec.json.Decoder(Move | Undo | Preview | Hint | Chat | Ping).decode
