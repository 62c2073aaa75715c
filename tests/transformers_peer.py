"""What the `transformers` library computes, as the truth for our encoder.

It pins another version of `tokenizers`, so it lives in a folder of its own, with PyTorch:

    pip install --target FOLDER torch transformers
    PYTHONPATH=FOLDER python tests/transformers_peer.py MODEL_FOLDER OUT.npz
    PYTHONPATH=FOLDER python tests/transformers_peer.py      # writes tests/kept/encoders again
"""

import json
import shutil
import sys
from pathlib import Path

import numpy as np

KEPT = Path(__file__).parent / "kept" / "encoders"
TEXTS = [
    "It was a dark night, and the well-known detective didn't sleep.",
    "Zugzwang",
    "孔明曰：Ça coûte 3,50 €?",
    " ".join(f"the {number} of" for number in range(50)),
]
ENGLISH = ("distilbert/distilbert-base-uncased", "sentence-transformers/all-MiniLM-L6-v2")
KEPT_COLUMNS = slice(None, None, 37)  # of the real models' wide outputs


def outputs(folder, texts=TEXTS):
    """For each text: its pieces, every layer, the last attention, and its second piece's scores."""
    import torch
    import transformers
    from tokenizers import Tokenizer

    config = transformers.AutoConfig.from_pretrained(folder)
    has_head = "MaskedLM" in config.architectures[0] and not Path(folder, "modules.json").exists()
    kind = transformers.AutoModelForMaskedLM if has_head else transformers.AutoModel
    model = kind.from_pretrained(folder, dtype=torch.float32, attn_implementation="eager").eval()
    tokenizer = Tokenizer.from_file(str(Path(folder, "tokenizer.json")))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    found = {}
    for number, text in enumerate(texts):
        ids = tokenizer.encode(text).ids
        with torch.inference_mode():
            out = model(torch.tensor([ids]), output_hidden_states=True, output_attentions=True)
        found[f"ids{number}"] = np.array(ids)
        found[f"states{number}"] = torch.cat(out.hidden_states[1:]).numpy()
        found[f"attention{number}"] = out.attentions[-1][0, :, 1].numpy()
        if has_head:
            found[f"scores{number}"] = out.logits[0, 1].numpy()
    return found


def keep_tiny(name, kind, dtype="float32", **settings):
    """A random model of each kind, written by the library itself."""
    import torch
    import transformers
    from tokenizers import Tokenizer, models, pre_tokenizers, processors

    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    pieces = {piece: index for index, piece in enumerate([*special, "the", "of", "a", ","])}
    tokenizer = Tokenizer(models.WordPiece(pieces, unk_token="<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("</s>", 2), ("<s>", 0))
    tokenizer.add_special_tokens(special)
    config = transformers.AutoConfig.for_model(
        kind,
        vocab_size=len(pieces),
        hidden_size=6,
        num_hidden_layers=2,
        num_attention_heads=2,
        max_position_embeddings=160,
        pad_token_id=1,
        **{"hidden_dim" if kind == "distilbert" else "intermediate_size": 10},
        **settings,
    )
    torch.manual_seed(0)
    model = transformers.AutoModelForMaskedLM.from_config(config)
    for weights in model.parameters():
        torch.nn.init.normal_(weights, std=0.7)
    model.to(getattr(torch, dtype)).save_pretrained(KEPT / name)
    (KEPT / name / "tokenizer.json").write_text(json.dumps(json.loads(tokenizer.to_str())))
    np.savez_compressed(KEPT / name / "truth.npz", **outputs(KEPT / name))


def keep_all():
    from huggingface_hub import hf_hub_download

    shutil.rmtree(KEPT, ignore_errors=True)
    keep_tiny("bert-untied", "bert", tie_word_embeddings=False)
    keep_tiny("distilbert-float16", "distilbert", "float16")
    keep_tiny("roberta-bfloat16", "roberta", "bfloat16")
    keep_tiny("xlm-roberta", "xlm-roberta", layer_norm_eps=0.1)
    keep_tiny("mpnet", "mpnet")
    for name in ENGLISH:
        for file in ("config.json", "tokenizer.json", "model.safetensors"):
            folder = Path(hf_hub_download(name, file)).parent
        found = {
            key: array[..., KEPT_COLUMNS] if key.startswith(("states", "scores")) else array
            for key, array in outputs(folder, TEXTS[:3]).items()
        }
        np.savez_compressed(KEPT / f"{name.partition('/')[2]}.npz", **found)


if __name__ == "__main__":
    if sys.argv[1:]:
        np.savez(sys.argv[2], **outputs(sys.argv[1]))
    else:
        keep_all()
