"""Real Stanza models, trained on the toy treebank and laid out as Stanza's downloader lays them out."""

import json
from functools import cache

from tests.wrappers.awkward import FOLDER
from tests.wrappers.toy_treebank import bracket_lines, conllu, dependency_trees
from wrappers.stanza_nlp import Models

_TRAINED = ["tokenize", "pos", "depparse", "constituency"]
_SMALL = """--no_pretrain --no_char --no_second_optim --optim adam --lr 0.02 --dropout 0 --word_dropout 0
--hidden_dim 24 --deep_biaff_hidden_dim 16 --word_emb_dim 16 --tag_emb_dim 8 --num_layers 1 --augment_nopunct 0
--word_cutoff 1 --max_steps 80 --eval_interval 80""".split()


@cache
def trained_models(base_folder):
    import torch
    from stanza.models import parser, tagger

    torch.set_num_threads(1)
    data = base_folder / "tiny-stanza"
    folder = data / FOLDER
    for kind in [*_TRAINED, "pretrain"]:
        (folder / "en" / kind).mkdir(parents=True, exist_ok=True)
    (data / "toy.conllu").write_text(conllu(dependency_trees()))
    files = ["--train_file", str(data / "toy.conllu"), "--eval_file", str(data / "toy.conllu")]
    tagger.main([*_saved_as(folder, "pos"), *files, *_SMALL, "--batch_size", "16"])
    parser.main([*_saved_as(folder, "depparse"), *files, *_SMALL, "--batch_size", "150", "--no_checkpoint"])
    _train_tokenizer(data, folder)
    _train_constituency(folder)
    english = {kind: {"toy": {}} for kind in _TRAINED}
    english["constituency"]["toy"]["dependencies"] = [{"model": "pretrain", "package": "toy"}]
    english["packages"] = {"default": dict.fromkeys(_TRAINED, "toy") | {"lemma": "identity"}}
    (folder / "resources.json").write_text(json.dumps({"en": english}))
    return Models("en", folder)


def _saved_as(folder, kind):
    place = ["--save_dir", str(folder / "en" / kind), "--save_name", "toy.pt"]
    return [*place, "--lang", "en", "--shorthand", "en_toy", "--cpu"]


def _train_tokenizer(data, folder):
    """A character's label is 1 at the end of a token, 2 at the end of a sentence, and otherwise 0."""
    from stanza.models import tokenizer

    trees = list(dependency_trees())[::5]
    texts = [" ".join(word.form for word in words[:-1]) + "." for words in trees]
    labels = ["0".join("1".zfill(len(word.form)) for word in words[:-1]) + "2" for words in trees]
    contents = {"txt_file": "\n\n".join(texts), "label_file": "\n\n".join(labels), "mwt_json_file": "[]"}
    contents |= {"dev_txt_file": contents["txt_file"], "dev_label_file": contents["label_file"]}
    contents |= {"dev_conll_gold": conllu(trees), "conll_file": ""}
    for name, text in contents.items():
        (data / name).write_text(text)
    files = [part for name in contents for part in (f"--{name}", str(data / name))]
    small = "--steps 100 --eval_steps 100 --batch_size 8 --hidden_dim 16 --emb_dim 8 --lr0 0.02 --dropout 0".split()
    tokenizer.main([*_saved_as(folder, "tokenize"), *files, *small])


def _train_constituency(folder):
    """Stanza's own loop needs CoreNLP to score its epochs, so this one drives its model along the gold transitions."""
    import torch
    from stanza.models import constituency_parser
    from stanza.models.common.foundation_cache import FoundationCache
    from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab
    from stanza.models.constituency import parser_training, tree_reader

    torch.manual_seed(1)
    vectors = str(folder / "en" / "pretrain" / "toy.pt")
    vocabulary = PretrainedWordVocab(["the"])
    Pretrain(vocab=vocabulary, emb=torch.randn(len(vocabulary), 4)).save(vectors)
    small = """--hidden_size 16 --delta_embedding_dim 8 --num_lstm_layers 1 --retag_method xpos --no_bert_model
    --pattn_num_layers 0 --no_multistage""".split()
    settings = constituency_parser.parse_args(
        [*_saved_as(folder, "constituency"), *small, "--wordvec_pretrain_file", vectors]
    )
    trees = tree_reader.read_trees(bracket_lines())
    trainer, *_ = parser_training.build_trainer(settings, trees, trees, [], FoundationCache(), None)
    model = trainer.model.eval()
    optimizer = torch.optim.Adam(model.parameters(), 0.02)
    for step in range(60):
        states = model.build_batch_from_trees_with_gold_sequence(3, iter(trees[3 * step % len(trees) :]))
        losses = []
        while states:
            logits, transitions, gold_logits = model.predict_gold(states)
            losses.append((logits.logsumexp(1) - gold_logits).sum())
            states = [state for state in model.bulk_apply(states, transitions) if not state.finished(model)]
        optimizer.zero_grad()
        sum(losses).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 5)
        optimizer.step()
    trainer.save(str(folder / "en" / "constituency" / "toy.pt"), save_optimizer=False)
