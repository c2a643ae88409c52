"""Running text: lyrics, plays, pinyin, and acrostics in Hangul and Latin letters."""
