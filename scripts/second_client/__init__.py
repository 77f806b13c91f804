"""A second lanplay client, written from protocol/ alone, to show that the text is enough.

    python scripts/second_client ADDRESS:PORT --name NAME [--code CODE]
    python scripts/second_client --table TABLE --name NAME [--code CODE]

It takes one seat as a guest, checks every entry with its own engines, plays the stand-in's move
on its turns, and agrees to every take-back. Its last line of output is the final state hash.

It leaves out hosting, listening, announcing, chat, watchers and rematches. It saves nothing and
keeps one link, to the host, so it gives up when that link is lost or the opening is false. It
never asks for a take-back, and never calls or holds a stand-in. Of the limits, it keeps only those
on frames and on silence.
"""
