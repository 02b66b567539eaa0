"""Save static models with model2vec in the working directory, each with the vectors that it gives."""

import json
import random
import string
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from model2vec import StaticModel
from tokenizers import Regex, Tokenizer, normalizers, pre_tokenizers

DIMENSIONS = 64
FRAGMENTS = [
    *"refund the customer's order listPullRequests get_user_id v2.10 $19.99 https://shop.test/a?b=c don't".split(),
    *"查询订单状态 退款，发票。 サーバーを再起動 ｶﾞｲﾄﾞ 주문을 취소 Rückerstattung École İstanbul возврат ΟΔΟΣ طلب आदेश คำสั่งซื้อ".split(),
    *"ＦｕｌｌＷｉｄｔｈ ﬁle ① ™ ½ … “quoted” — 𠀀 😀 👩‍💻 ⚠️".split(),
    "cafe\u0301", "\u200b", "\u00ad", "\ufeff", "\x00", "\x07", "\u00a0", "\u3000", "\t", "\r\n", "  ", "x" * 101,
]


def texts() -> list[str]:
    rng = random.Random(1)
    mixed = [rng.choice(["", " ", " "]).join(rng.choices(FRAGMENTS, k=rng.randint(2, 8))) for _ in range(1000)]
    return ["", *FRAGMENTS, *mixed, "a " * 512 + "refund " * 50]


def tokenizer_of(name: str) -> Tokenizer:
    tokenizer = Tokenizer.from_file(hf_hub_download(f"sentence-transformers/{name}", "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def unsplit(tokenizer: Tokenizer) -> Tokenizer:
    """Space out punctuation in the normalizer, and hand the whole text to Unigram as one word."""
    spaced = [normalizers.Replace(mark, f" {mark} ") for mark in string.punctuation]
    tidy = [normalizers.Replace(Regex(r"\s+"), " "), normalizers.Strip()]
    tokenizer.normalizer = normalizers.Sequence([tokenizer.normalizer, *spaced, *tidy])
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="always", split=False)
    return tokenizer


def save(name: str, tokenizer: Tokenizer, dtype: str = "float32", shared_rows: int = 0) -> None:
    rng = np.random.default_rng(1)
    tokens = tokenizer.get_vocab_size()
    StaticModel(
        vectors=rng.uniform(-100, 100, (shared_rows or tokens, DIMENSIONS)).astype(dtype),
        tokenizer=tokenizer,
        normalize=True,
        weights=rng.uniform(0.1, 1, tokens) if shared_rows else None,
        token_mapping=rng.integers(0, shared_rows, tokens) if shared_rows else None,
    ).save_pretrained(name)
    vectors = StaticModel.from_pretrained(name).encode(texts())
    cases = [{"text": text, "vector": vector.tolist()} for text, vector in zip(texts(), vectors, strict=True)]
    Path(name, "expected.json").write_text(json.dumps(cases), encoding="utf-8")


ENGLISH, MULTILINGUAL = "all-MiniLM-L6-v2", "paraphrase-multilingual-MiniLM-L12-v2"
save("wordpiece", tokenizer_of(ENGLISH))
save("wordpiece-int8", tokenizer_of(ENGLISH), "int8")
save("wordpiece-shared-rows", tokenizer_of(ENGLISH), shared_rows=2000)
save("unigram", tokenizer_of(MULTILINGUAL))
save("unigram-unsplit-float16", unsplit(tokenizer_of(MULTILINGUAL)), "float16")
