# shellcheck shell=bash
# samples/gpt2.py on the Python package, with a model from the model hub.

# shellcheck source=tests/clients/common.sh
source "$(dirname "$0")/../common.sh"

root=$clients/../..
model=distilbert/distilgpt2
install_packages python3-venv python3-dev
python3 -m venv venv
venv/bin/pip install --quiet --disable-pip-version-check "$root" gguf huggingface_hub pyopencl safetensors 'tokenizers>=1'

PYTHONPATH=$root/samples venv/bin/python "$clients/gpt2_logits.py" "$model"
venv/bin/python "$root/samples/gpt2.py" --model "$model" --tokens 4 'Monday, Tuesday, Wednesday,' | tee text
grep -q 'Wednesday, Thursday, Friday' text || fail "The model did not go on with the week"
