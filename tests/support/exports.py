"""Chat exports, from (sender, text) pairs. A sender of None is a service message."""

import csv
import io
import json


def telegram(said):
    messages = [
        {
            "id": n,
            "type": "message",
            "from": who,
            "from_id": f"user{who}",
            "text": ["", {"type": "bold", "text": text}],
        }
        if who
        else {"id": n, "type": "service", "action": "pin_message", "text": ""}
        for n, (who, text) in enumerate(said)
    ]
    return json.dumps({"name": "Friends", "type": "private_group", "id": 1, "messages": messages})


def discord(said):
    messages = [
        {
            "type": "Default" if who else "GuildMemberJoin",
            "content": text or "서버에 들어왔어요",
            "author": {"name": "x", "isBot": who == "TijiBot"},
        }
        for who, text in said
    ]
    return json.dumps({"guild": {}, "channel": {}, "messages": messages})


def kakao(stamp):
    def export(said):
        lines = [
            stamp.format(who) + text if who else "하늘님이 들어왔습니다." for who, text in said
        ]
        return "\r\n".join(
            [
                "친구들 님과 카카오톡 대화",
                "2025년 10월 10일 금요일",
                *lines,
                stamp.format("Bo") + "사진",
            ]
        )

    return export


def kakao_mac(said, edit=tuple):
    file = io.StringIO()
    rows = [
        ("2025-10-10 10:09:00", who or "하늘", text or "하늘님이 들어왔습니다.")
        for who, text in said
    ]
    csv.writer(file).writerows(map(edit, [("Date", "User", "Message"), *rows]))
    return file.getvalue()


WRITERS = {
    "result.json": telegram,
    "discord.json": discord,
    "windows.txt": kakao("[{}] [오후 3:05] "),
    "android.txt": kakao("2025년 10월 10일 오전 10:09, {} : "),
    "ios.txt": kakao("2025. 10. 23. 23:44, {} : "),
    "pasted.txt": kakao("2025.\xa010.\xa023.\xa023:44,\xa0{}\xa0:\xa0"),
    "mac.csv": kakao_mac,
    "rearranged.csv": lambda said: kakao_mac(said, lambda row: (*reversed(row), "")),
}
