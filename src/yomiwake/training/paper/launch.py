"""Starts a training run: in this process, as DeepSpeed ranks on this machine, or on many nodes."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from torch.multiprocessing.spawn import ProcessException, spawn

from yomiwake.errors import InputError, YomiwakeError
from yomiwake.training.options import Options
from yomiwake.training.paper import worker
from yomiwake.training.paper.settings import Settings
from yomiwake.training.paper.worker import Job


def launch(job: Job) -> None:
    settings, options = Settings.of(job.preset), Options.from_settings(job.preset)
    for path in (options.deepspeed, settings.hostfile):
        if path and not Path(path).is_file():
            raise InputError(f"the preset names {path}, and there is no such file")
    if not options.deepspeed:
        job.run()
    elif settings.hostfile:
        _on_many_nodes(job, settings.hostfile, settings.ranks)
    else:
        _on_this_machine(job, settings.ranks, options.uses_cuda)


def _on_this_machine(job: Job, ranks: int | None, cuda: bool) -> None:
    ranks = ranks or (torch.cuda.device_count() if cuda else 1)
    if cuda and ranks > torch.cuda.device_count():
        raise InputError(f"ranks is {ranks}, and this machine has {torch.cuda.device_count()} GPUs")
    job.options(ranks)  # Refuses a batch size that does not divide, before any process starts.
    with TemporaryDirectory() as folder:
        try:
            spawn(_run_rank, (ranks, cuda, Path(folder, "rendezvous").as_uri(), job), nprocs=ranks)
        except ProcessException as error:
            raise YomiwakeError(f"a DeepSpeed rank failed: {error}") from error


def _run_rank(rank: int, ranks: int, cuda: bool, rendezvous: str, job: Job) -> None:
    """The ranks meet through a file and talk over loopback, so no port is open to the network."""
    os.environ.update(RANK=str(rank), LOCAL_RANK=str(rank), WORLD_SIZE=str(ranks), LOCAL_WORLD_SIZE=str(ranks))
    os.environ.update(MASTER_ADDR="127.0.0.1", DS_ACCELERATOR="cuda" if cuda else "cpu")
    for name in ("GLOO_SOCKET_IFNAME", "NCCL_SOCKET_IFNAME"):
        os.environ.setdefault(name, "lo")
    torch.set_num_threads(max(1, torch.get_num_threads() // ranks))

    import deepspeed

    # CPU ranks do well without this extension, which needs a C++ compiler and a minute to build.
    deepspeed.ops.__compatible_ops__["deepspeed_shm_comm"] = False
    deepspeed.init_distributed(
        "nccl" if cuda else "gloo", auto_mpi_discovery=False, init_method=rendezvous, rank=rank, world_size=ranks
    )
    job.run()
    torch.distributed.destroy_process_group()


def _on_many_nodes(job: Job, hostfile: str, ranks: int | None) -> None:
    """The nodes need passwordless SSH, and the checkout and its environment at the same shared path."""
    job.checkpoints.mkdir(parents=True, exist_ok=True)
    description = job.checkpoints.resolve() / "job.json"
    description.write_text(job.to_json())
    command = [sys.executable, "-m", "deepspeed.launcher.runner", "--hostfile", hostfile]
    command += ["--num_gpus", str(ranks)] if ranks else []
    command += ["--no_local_rank", "--module", worker.__name__, str(description)]
    if status := subprocess.run(command, check=False).returncode:
        raise YomiwakeError(f"DeepSpeed's launcher failed with status {status}")
