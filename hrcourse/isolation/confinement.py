"""Confines this process, and all that it starts, for good: by Landlock and seccomp, or Seatbelt."""

import ctypes
import errno
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

# Landlock covers files' contents, TCP, and from Linux 6.12 signals. These calls get round it:
# sockets of every kind, devices, keys, and memory or queues that other processes share.
REFUSED = """socket connect bind io_uring_setup mknod mknodat keyctl add_key request_key unshare
    setns bpf perf_event_open shmget shmat shmctl msgget msgsnd msgrcv msgctl semget semop
    semtimedop semctl mq_open mq_unlink inotify_add_watch fanotify_init ioprio_set setpriority"""
# These are allowed only where their first argument is 0, which means the caller.
ON_ITSELF = "prlimit64 sched_setaffinity sched_setscheduler sched_setparam sched_setattr"
# These succeed and do nothing, so that copying a file still works. Most would change any of the
# instructor's files. The last two would leave the group of processes that is ended as one.
IGNORED = """chmod fchmod fchmodat chown fchown lchown fchownat utime utimes utimensat futimesat
    setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr setsid setpgid"""
NEWER_THAN_LIBSECCOMP = (452, 463, 466, 469)  # fchmodat2, setxattrat, removexattrat, file_setattr
SIGNALS = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pidfd_send_signal"
DATAGRAMS = 2  # a bit of a socket's type; such a socket can send to any address without connecting
F_SETOWN, F_SETOWN_EX = 8, 15  # they name a process to be signalled
# nono would let a process read others' environments, and have programs opened for it.
SEATBELT = (
    '(deny sysctl-read (sysctl-name-prefix "kern.procargs"))',
    '(deny mach-lookup (global-name "com.apple.coreservices.launchservicesd"))',
)


def apply(readable: Iterable[str], scratch: Path) -> None:
    """Call this before any thread is started, since it binds only the thread that calls it."""
    # nono's audit log is not used, and would take longer to import than all the rest.
    sys.modules["nono_py.audit"] = ModuleType("nono_py.audit")
    import nono_py as nono

    rights = nono.CapabilitySet()
    modes = dict.fromkeys(readable, nono.AccessMode.READ)
    modes |= dict.fromkeys([str(scratch), os.devnull], nono.AccessMode.READ_WRITE)
    for path, mode in modes.items():
        if os.access(path, os.F_OK):
            (rights.allow_path if Path(path).is_dir() else rights.allow_file)(path, mode)
    rights.block_network()
    if sys.platform == "linux":
        landlock = nono.detect_abi()
        if not landlock.has_truncate:
            raise OSError("this kernel's Landlock cannot keep a file from being emptied")
        _filter_calls(has_signal_scope=landlock.has_scoping)
    else:
        for rule in SEATBELT:
            rights.platform_rule(rule)
    nono.apply(rights)


def _filter_calls(has_signal_scope: bool) -> None:
    import pyseccomp as seccomp

    calls, refuse = seccomp.SyscallFilter(seccomp.ALLOW), seccomp.ERRNO(errno.EPERM)
    for name in REFUSED.split():
        calls.add_rule(refuse, name)
    for name in ON_ITSELF.split():
        calls.add_rule(refuse, name, seccomp.Arg(0, seccomp.NE, 0))
    for call in [*IGNORED.split(), *NEWER_THAN_LIBSECCOMP]:
        calls.add_rule(seccomp.ERRNO(0), call)
    calls.add_rule(refuse, "socketpair", seccomp.Arg(1, seccomp.MASKED_EQ, DATAGRAMS, DATAGRAMS))
    if not has_signal_scope:  # then it may signal itself, but not even its own children
        for name in SIGNALS.split():
            calls.add_rule(refuse, name, seccomp.Arg(0, seccomp.NE, os.getpid()))
        for command in (F_SETOWN, F_SETOWN_EX):
            calls.add_rule(refuse, "fcntl", seccomp.Arg(1, seccomp.MASKED_EQ, 0xFFFFFFFF, command))
    calls.load()
    _drop_capabilities()


def _drop_capabilities() -> None:
    """Root keeps only its right to pass over files' owners, which Landlock overrules."""
    version_3, dac_override = 0x20080522, 2 if os.geteuid() == 0 else 0
    header, sets = (ctypes.c_uint32 * 2)(version_3), (ctypes.c_uint32 * 6)
    # The second try is for a root that lacks even that one.
    for kept in (dac_override, 0):
        if ctypes.CDLL(None).capset(header, sets(kept, kept)) == 0:
            return
    raise OSError("the process could not give up its capabilities")
