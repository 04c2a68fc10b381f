"""The reparser's network in torch, and its export for onnxruntime."""

import io
import json
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

LAYERS = 4  # of the encoder's six
WIDTH, ATTENTION_HEADS = 384, 12
RANK = 24  # of the updates to the encoder's matrices
STATE, SIGN, ARC, LABEL = 320, 32, 160, 96  # widths
REACH = 40  # longer distances count as this one
HIDDEN_PARSES = 0.25  # in training, so that it learns to parse and not only to copy
MASKED = -1e4


class _IntegerProduct(torch.autograd.Function):
    @staticmethod
    def forward(_: object, states: Tensor, matrix: Tensor, scales: Tensor) -> Tensor:
        return states @ (matrix * scales)

    @staticmethod
    def symbolic(graph: Any, states: Any, matrix: Any, scales: Any) -> Any:
        product = graph.op("com.microsoft::DynamicQuantizeMatMul", states, matrix, scales)
        return product.setType(states.type().with_sizes([None] * 3))


def _in_integers(states: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    """Twice as fast. The weights get seven bits, since eight can overflow in AVX2."""
    scales = weight.abs().amax(1) / 63
    return _IntegerProduct.apply(states, (weight.T / scales).round().to(torch.int8), scales) + bias


class Encoder(nn.Module):
    """The lower layers of a frozen BERT, with low-rank updates in all but the first."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        unused = ("pooler", "position_ids", *(f"layer.{n}." for n in range(LAYERS, 6)))
        self.down, self.up = nn.ParameterDict(), nn.ParameterDict()
        self.pretrained = []
        for name, weight in load_file(folder / "model.safetensors").items():
            if any(part in name for part in unused):
                continue
            self.pretrained.append(name)
            self.register_buffer(key := name.replace(".", "_"), weight)
            if weight.dim() == 2 and "layer." in name and "layer.0" not in name:
                self.down[key] = torch.randn(RANK, weight.shape[1]) / weight.shape[1] ** 0.5
                self.up[key] = torch.zeros(len(weight), RANK)

    def linear(self, states: Tensor, name: str) -> Tensor:
        key, bias = f"{name}_weight", getattr(self, f"{name}_bias")
        weight = getattr(self, key)
        if torch.onnx.is_in_onnx_export():  # onnxruntime works the matrix out once, as it loads
            updated = weight + self.up[key] @ self.down[key] if key in self.up else weight
            return _in_integers(states, updated, bias)
        update = states @ self.down[key].T @ self.up[key].T if key in self.up else 0
        return functional.linear(states, weight, bias) + update

    def norm(self, states: Tensor, name: str) -> Tensor:
        weight, bias = (getattr(self, f"{name}_LayerNorm_{part}") for part in ("weight", "bias"))
        return functional.layer_norm(states, (WIDTH,), weight, bias, 1e-12)

    def forward(self, pieces: Tensor) -> list[Tensor]:
        size, length = pieces.shape
        states = functional.embedding(pieces, self.embeddings_word_embeddings_weight)
        states = states + self.embeddings_position_embeddings_weight[:length]
        states = self.norm(states + self.embeddings_token_type_embeddings_weight[0], "embeddings")
        layers = [states]
        for name in (f"encoder_layer_{n}" for n in range(LAYERS)):
            query, key, value = (
                self.linear(states, f"{name}_attention_self_{part}")
                .view(size, length, ATTENTION_HEADS, WIDTH // ATTENTION_HEADS)
                .transpose(1, 2)
                for part in ("query", "key", "value")
            )
            scores = query @ key.transpose(2, 3) / (WIDTH // ATTENTION_HEADS) ** 0.5
            if self.training:
                scores = scores + MASKED * (pieces == 0)[:, None, None]
            read = (scores.softmax(-1) @ value).transpose(1, 2).reshape(size, length, WIDTH)
            states = states + self.linear(read, f"{name}_attention_output_dense")
            states = self.norm(states, f"{name}_attention_output")
            inner = functional.gelu(self.linear(states, f"{name}_intermediate_dense"))
            states = states + self.linear(inner, f"{name}_output_dense")
            layers.append(states := self.norm(states, f"{name}_output"))
        return layers


def _at(states: Tensor, places: Tensor) -> Tensor:
    return states.gather(1, places[:, :, None].expand(-1, -1, states.shape[2]))


class Network(nn.Module):
    """A biaffine parser on two BiLSTM layers, which read the encoder and spaCy's parse."""

    def __init__(self, folder: Path, tags: int, labels: int) -> None:
        super().__init__()
        self.encoder, self.dropout = Encoder(folder), nn.Dropout(0.15)
        self.shapes, self.signs = nn.Embedding(8, SIGN), nn.Embedding(1 + tags + labels, SIGN)
        self.first_distances = nn.Embedding(2 * REACH + 1, SIGN)
        self.of_word = nn.Linear(2 * WIDTH + SIGN, STATE)
        self.of_parse, self.of_head = nn.Linear(5 * SIGN, STATE), nn.Linear(STATE, SIGN * 2)
        self.lstms = nn.ModuleList(
            nn.LSTM(STATE, STATE // 2, batch_first=True, bidirectional=True) for _ in range(2)
        )
        self.norms = nn.ModuleList(nn.LayerNorm(STATE) for _ in range(3))
        self.arcs, self.biaffine = nn.Linear(STATE, 2 * ARC), nn.Linear(ARC, ARC)
        self.trust = nn.Linear(ARC, 3 + 2 * REACH + 1)
        self.label_parts, self.labels = nn.Linear(STATE, 2 * LABEL), nn.Linear(LABEL, labels)
        self.tags, self.people = nn.Linear(STATE, tags), nn.Linear(STATE + WIDTH, 2)
        nn.init.zeros_(self.biaffine.weight)

    def forward(
        self, pieces: Tensor, words: Tensor, right_heads: Tensor | None = None
    ) -> tuple[Tensor, ...]:
        """Log-probabilities of each word's head, label and tag, and that it names a person.

        The sentences of a batch have equally many words.
        """
        first, last, shapes, tags, labels, heads = words.unbind(2)
        places = torch.arange(words.shape[1])
        layers = self.encoder(pieces)
        read = (_at(layers[-1], first) + _at(layers[-1], last)) / 2, _at(layers[1], last)
        states = self.of_word(self.dropout(torch.cat([*read, self.shapes(shapes)], 2)))
        distances = self.first_distances((heads - places).clamp(-REACH, REACH) + REACH)
        parse = [self.signs(tags), self.signs(labels), distances, _at(self.of_head(states), heads)]
        is_shown = torch.rand(len(words), 1, 1) > HIDDEN_PARSES if self.training else 1
        states = self.norms[0](states + self.of_parse(self.dropout(torch.cat(parse, 2))) * is_shown)
        for lstm, norm in zip(self.lstms, self.norms[1:], strict=True):
            states = norm(states + 2 * lstm(self.dropout(states))[0])
        states = self.dropout(states)

        as_child, as_head = self.dropout(functional.gelu(self.arcs(states))).split(ARC, 2)
        scores = self.biaffine(as_child) @ as_head.transpose(1, 2) / ARC**0.25
        trust = self.trust(as_child)
        offsets = (places - places[:, None]).clamp(-REACH, REACH) + REACH + 3
        scores = scores + trust.gather(2, offsets.expand(words.shape[0], -1, -1))
        is_head = (heads[:, :, None] == places).float()
        # spaCy's own head, that one's head, and a child are the likeliest right heads.
        for index, near in enumerate((is_head, is_head @ is_head, is_head.transpose(1, 2))):
            scores = scores + trust[:, :, index, None] * near * is_shown

        of_child, of_head = self.label_parts(states).split(LABEL, 2)
        if right_heads is None:
            arcs = of_child[:, :, None] + of_head[:, None]
        else:
            arcs = of_child + _at(of_head, right_heads)
        people = self.people(torch.cat([states, read[0]], 2))
        found = scores, self.labels(arcs.relu()), self.tags(states), people
        return tuple(one.log_softmax(-1) for one in found)


class _OneSentence(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, pieces: Tensor, words: Tensor) -> tuple[Tensor, ...]:
        return tuple(one[0] for one in self.network(pieces, words))


def export(network: Network, example: dict, names: dict[str, list[str]], path: Path) -> None:
    """Stores the trained weights in half precision, and of the pretrained ones only the names."""
    buffer = io.BytesIO()
    torch.onnx.export(
        _OneSentence(network).eval(),
        tuple(map(torch.from_numpy, example.values())),
        buffer,
        input_names=list(example),
        dynamic_axes={name: {1: f"{name}_length"} for name in example},
        do_constant_folding=False,
        dynamo=False,
    )
    model = onnx.load_from_string(buffer.getvalue())
    pretrained = {f"network.encoder.{n.replace('.', '_')}": n for n in network.encoder.pretrained}
    for tensor in model.graph.initializer:
        used_as = tensor.name
        if used_as in pretrained:
            tensor.name = pretrained[used_as]
            onnx.external_data_helper.set_external_data(tensor, "pretrained")
            tensor.ClearField("raw_data")
            node = helper.make_node("Identity", [tensor.name], [used_as])
        else:
            halved = numpy_helper.to_array(tensor).astype("float16")
            tensor.CopyFrom(numpy_helper.from_array(halved, f"{used_as}.half"))
            node = helper.make_node("Cast", [tensor.name], [used_as], to=TensorProto.FLOAT)
        model.graph.node.insert(0, node)
    path.write_bytes(model.SerializeToString())
    about = names | {"pretrained": network.encoder.pretrained}
    path.with_suffix(".json").write_text(json.dumps(about, indent=0) + "\n")
