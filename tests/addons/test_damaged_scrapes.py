"""`gpu judge` never calls a scrape healthy when what was lost of it may hide a fault."""

import socket
import threading

import pytest

from kubelings.addons.gpu.host.judge_source import judge_source
from kubelings.addons.readiness.endpoint import ConditionReason
from kubelings.errors import BadInput

XID = "DCGM_FI_DEV_XID_ERRORS"
WELL = f'# TYPE {XID} gauge\n{XID}{{gpu="0"}} 0\n'


@pytest.fixture
def judge(tmp_path):
    def reason_for(text):
        (tmp_path / "scrape").write_text(text)
        try:
            return judge_source(str(tmp_path / "scrape"), None).reason
        except BadInput as refusal:
            return refusal.cause.removeprefix(f"{tmp_path}/")

    return reason_for


@pytest.mark.parametrize("after", ["", "\nother_metric 1\n"])
@pytest.mark.parametrize(
    "series", [f'{XID}{{gpu="1",modelName="H 100"}} ', 'amd_gpu_ecc_uncorrect_umc{gpu_id="1"} ']
)
def test_a_tracked_line_cut_anywhere_is_refused_by_its_number(judge, series, after):
    for length in range(1, len(series) + 1):
        assert judge(WELL + series[:length] + after).startswith("scrape:3: "), series[:length]


@pytest.mark.parametrize(
    "damaged",
    [
        f'{XID}{{gpu="1"}} seventy\n',
        f'{XID}{{gpu="1"}} 13',
        'DCGM_FI_\0\0V_XID_ERRORS{gpu="1"} 79\n',
        'Name="H100"} 79\n',
        f'other{{gpu="1"}} 1{XID}{{gpu="1"}} 79\n',
        f'# TYPE {XID} gauge{XID}{{gpu="1"}} 79\n',
        'DCGM_FI_DEV_GPU_TEMP{gpu="',
        "# HELP DCGM_FI_DEV_RETI",
    ],
)
def test_other_damage_that_may_hide_a_fault_is_refused(judge, damaged):
    assert judge(WELL + damaged).startswith("scrape:3: ")


@pytest.mark.parametrize(
    "text",
    [
        WELL.rstrip(),
        WELL + "# EOF",
        WELL + f'{XID}{{gpu="1",err_code="13"}} 13',
        WELL + f'{XID}{{gpu="1"}} 13\n',
        WELL + 'DCGM_FI_DEV_GPU_TEMP{gpu="0"} warm\n',
        f'HTTP/1.1 200 OK\r\nDate: today\r\n\r\n{WELL}pod "curl" deleted\n',
    ],
)
def test_what_hides_no_tracked_metric_stays_healthy(judge, text):
    assert judge(text) is ConditionReason.OK


def test_a_fault_that_was_read_stands(judge):
    assert judge(f'{XID}{{gpu="0"}} 79\n{XID}{{gpu=') is ConditionReason.METRIC_FAULT


@pytest.mark.parametrize(
    "framing", ["Content-Length: 999\r\n\r\n", "Transfer-Encoding: chunked\r\n\r\n3e7\r\n"]
)
def test_a_body_shorter_than_its_length_is_unhealthy(framing):
    def answer():
        with server.accept()[0] as client:
            client.recv(4096)
            client.sendall(f"HTTP/1.1 200 OK\r\n{framing}{WELL}".encode())

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=answer, daemon=True).start()
        verdict = judge_source(f"http://127.0.0.1:{server.getsockname()[1]}/metrics", None)
    assert verdict.reason is ConditionReason.NO_CONNECTION
    assert "cut short" in verdict.message
