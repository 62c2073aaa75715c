"""What a chat program or a transcriber puts among people's own words."""

import re

from wvstudio.common import lazy_pattern

# Such as [laughs] and [inaudible 00:12], and the times that stand inside a turn.
_IN_TRANSCRIPT = lazy_pattern(
    r"\[[^\[\]\n]{1,40}\]|\(\d\d?:\d\d(?::\d\d)?\)|#\d\d:\d\d:\d\d-\d#|^\d\d?:\d\d(?::\d\d)?$"
    r"|^(?:Transcribed by https?://\S+|.{1,60} (?:started|stopped) transcription)$",
    re.MULTILINE,
)
# Most placeholders show by their brackets. These few have none, so they must be listed.
_BARE = (
    "this message was deleted", "you deleted this message", "waiting for this message", "null",
    "missed voice call", "missed video call", "live location shared",
    "diese nachricht wurde gelöscht", "du hast diese nachricht gelöscht",
    "se eliminó este mensaje", "eliminaste este mensaje",
    "ce message a été supprimé", "vous avez supprimé ce message",
    "questo messaggio è stato eliminato", "hai eliminato questo messaggio",
    "mensagem apagada", "esta mensagem foi apagada", "você apagou esta mensagem",
    "dit bericht is verwijderd", "pesan ini dihapus", "bu mesaj silindi",
    "данное сообщение удалено", "вы удалили данное сообщение", "这条消息已被删除", "此訊息已刪除",
    "(?:image|video|audio|sticker|gif|document|contact card) omitted",
)  # fmt: skip
_IN_CHAT = lazy_pattern(
    "|".join([
        r"^(?:<[^<>\n]{1,120}>|\[[^\[\]\n]{1,40}\])$",  # <Media omitted>, [Sticker]
        r"<[^\W\d_]{2,20}(?: [^\W\d_]{2,20}){2,5}\.?>$| \(edited\)$",  # <This message was edited>
        r"\[[\u3040-\u9fff]{1,5}\]",  # [图片], which may stand anywhere
        r"^(?:\S{1,120}\.\w{3,4} \(\w+ ?\w+\)|.{1,120} \(file attached\))$",  # in any language
        # An iPhone puts a left-to-right mark before its own words, in any language.
        r"^\u200e[^\n\u0590-\u08ff]{1,300}$",
        r"(?:^.{1,120}\.\w{3,4}(?: •.{0,30})?)? \u200e(?:<.{1,120}>|\w+(?: \w+){1,3})$",
        r"^\{[A-Z][a-z]{4,12}\}(?:\n.+){0,30}",  # {Attachments}, and the lines that it heads
        r"^={10,80}\n.+\n={10,80}$",  # a closing count of the messages
        rf"\A(?:🚫 ?)?(?i:{'|'.join(_BARE)})[.。]?\Z",
    ]),
    re.MULTILINE,
)  # fmt: skip


def without_placeholders(text: str, *, is_chat: bool) -> tuple[str, int]:
    """The text, and how many there were."""
    text, count = (_IN_CHAT if is_chat else _IN_TRANSCRIPT).subn("", text.strip())
    return text.strip(), count
