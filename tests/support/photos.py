import struct
import zlib

import httpx

PHOTO_FLOW = """
title: Report damage
examples: [it arrived damaged, my cup came broken, report damage]
slots:
  order_id: {pattern: 'A\\d{4}', object: order}
  photo: {type: image}
steps:
  - collect: order_id
    ask: Which order?
  - collect: photo
    ask: Please send a photo.
  - confirm: Report the damage to {{ order_id }}?
  - action: create_refund
    with: {order_id: "{{ order_id }}", amount: 1, reason: "{{ photo }}"}
  - say: Reported.
"""


def png(width=160, height=120):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + bytes((200, row % 256, 90)) * width for row in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def invite(shop, content_type="image/png", size=100, sender="u1", **more):
    body = {"sender_id": sender, "content_type": content_type, "size": size}
    return shop.request("POST", "/v1/attachments", body, **more)


def post(form, content, **other_fields):
    return httpx.post(form["url"], data=form["fields"] | other_fields, files={"file": content}, trust_env=False)


def upload(shop, content=None, content_type="image/png", **more):
    content = content or png()
    form = invite(shop, content_type, len(content), **more).json
    assert post(form, content).status_code == 204
    return form["id"]


def fetch(url):
    return httpx.get(url, trust_env=False)
