import { type ChildProcess, execFile, execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { findFreePort } from '../../main/platform/ports.ts';
import { until } from './until.ts';

export const BANNER = 'Welcome to the test cluster. 12345|RUNNING|None';
export const PASSPHRASE = 'correct horse $(battery)';

/** The line between `ssh` and `sshd`, which can be measured and cut. */
class Wire {
  /** Towards the machine. */
  sentBytes = 0;
  connections = 0;
  isDown = false;
  /** The line is cut once, when so many more bytes have passed either way. */
  cutAfter = Infinity;
  readonly #sockets = new Set<Socket>();
  readonly server;

  constructor(sshdPort: number) {
    this.server = createServer({ noDelay: true }, (near) => {
      if (this.isDown) return void near.destroy();
      this.connections += 1;
      const far = connect({ port: sshdPort, host: '127.0.0.1', noDelay: true });
      near.on('data', (chunk) => (this.sentBytes += chunk.length));
      for (const [from, to] of [
        [near, far],
        [far, near],
      ]) {
        this.#sockets.add(from);
        from.on('data', (chunk) => (this.cutAfter -= chunk.length) < 0 && this.cut());
        from
          .on('error', () => to.destroy())
          .on('close', () => to.destroy())
          .pipe(to);
      }
    }).listen(0, '127.0.0.1');
  }

  cut(): void {
    this.cutAfter = Infinity;
    for (const socket of this.#sockets) socket.destroy();
    this.#sockets.clear();
  }
}

/**
 * A real sshd on loopback, and if asked a real Slurm of one node with no accounting, all in a temporary folder. Its
 * logins have a home there, and print a banner. `sshConfig` has the hosts `lab`; `locked`, whose key has a
 * passphrase; and `behind`, which is reached through `locked`.
 */
export class Cluster implements AsyncDisposable {
  readonly root = realpathSync(mkdtempSync(path.join(tmpdir(), 'cluster-')));
  readonly home = this.#folder('home');
  readonly sshConfig = this.file('ssh_config');
  readonly knownHosts = this.file('known_hosts');
  readonly env = { PATH: '/usr/bin:/bin:/usr/sbin', HOME: this.home, SLURM_CONF: this.file('slurm.conf') };
  wire: Wire;
  readonly #daemons: ChildProcess[] = [];
  #hasSlurm = false;

  static async start({ slurm = false } = {}): Promise<Cluster> {
    await using starting = new AsyncDisposableStack();
    const cluster = starting.use(new Cluster());
    await Promise.all([cluster.#startSshd(), slurm && cluster.#startSlurm()]);
    starting.move();
    return cluster;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this.#hasSlurm) {
      await this.run('scancel', '--me');
      await until(async () => (await this.run('squeue', '--noheader')) === '');
    }
    // This also ends the connections that `ssh` keeps in the background.
    this.wire?.cut();
    this.wire?.server.close();
    for (const daemon of this.#daemons.toReversed()) {
      if (daemon.kill('SIGKILL')) await once(daemon, 'exit');
    }
    rmSync(this.root, { recursive: true, force: true, maxRetries: 10 });
  }

  file(name: string): string {
    return path.join(this.root, name);
  }

  async run(program: string, ...args: string[]): Promise<string> {
    return (await promisify(execFile)(program, args, { env: this.env, cwd: this.home })).stdout.trim();
  }

  /** Puts a script before a program on the PATH of logins. */
  intercept(program: string, script: string): Disposable {
    const file = path.join(this.#folder('bin'), program);
    writeFileSync(file, `#!/bin/bash\n${script}\n`, { mode: 0o755 });
    return { [Symbol.dispose]: () => rmSync(file) };
  }

  /** Returns the times at which logins have called these programs. */
  count(...programs: string[]): (() => number[]) & Disposable {
    const log = this.file(`calls-${randomBytes(4).toString('hex')}`);
    appendFileSync(log, '');
    const stack = new DisposableStack();
    for (const program of programs) {
      stack.use(this.intercept(program, `echo $EPOCHREALTIME >>${log}; exec /usr/bin/${program} "$@"`));
    }
    const times = () => readFileSync(log, 'utf8').split('\n').filter(Boolean).map(Number);
    return Object.assign(times, { [Symbol.dispose]: () => stack.dispose() });
  }

  /** Returns its public half. */
  makeKey(name: string, passphrase = ''): string {
    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-a', '1', '-N', passphrase, '-f', this.file(name)], {
      env: this.env,
    });
    return readFileSync(this.file(`${name}.pub`), 'utf8');
  }

  #folder(name: string): string {
    mkdirSync(this.file(name), { recursive: true });
    return this.file(name);
  }

  #write(name: string, lines: string): string {
    writeFileSync(this.file(name), `${lines.replaceAll(/^ +/gm, '')}\n`);
    return this.file(name);
  }

  #daemon(program: string, ...args: string[]): void {
    this.#daemons.push(
      spawn(`/usr/sbin/${program}`, args, { env: this.env, cwd: this.root, stdio: 'ignore' }),
    );
  }

  async #startSshd(): Promise<void> {
    const port = await findFreePort();
    this.wire = new Wire(port);
    await once(this.wire.server, 'listening');
    this.#write('known_hosts', `lab ${this.makeKey('host')}`);
    this.#write('authorized', this.makeKey('key') + this.makeKey('locked', PASSPHRASE));
    this.#write('home/.bash_profile', `echo '${BANNER}'\nPATH=${this.#folder('bin')}:$PATH`);
    this.#write('home/.bashrc', `printf 'Quota: 3%% used'`);
    this.#write(
      'ssh_config',
      `Host lab
        IdentityFile ${this.file('key')}
      Host locked
        IdentityFile ${this.file('locked')}
      Host behind
        IdentityFile ${this.file('key')}
        ProxyJump locked
      Host *
        HostName 127.0.0.1
        Port ${(this.wire.server.address() as AddressInfo).port}
        HostKeyAlias lab
        UserKnownHostsFile ${this.knownHosts}
        GlobalKnownHostsFile /dev/null
        IdentitiesOnly yes
        IdentityAgent none
        KexAlgorithms curve25519-sha256`,
    );
    const config = this.#write(
      'sshd_config',
      `ListenAddress 127.0.0.1:${port}
      HostKey ${this.file('host')}
      AuthorizedKeysFile ${this.file('authorized')}
      AuthenticationMethods publickey
      SetEnv HOME=${this.home} SLURM_CONF=${this.env.SLURM_CONF}
      PidFile ${this.file('sshd.pid')}
      PermitUserRC no
      StrictModes no
      UsePAM yes`,
    );
    // As root, sshd insists on the folder that its service would have made.
    if (process.getuid() === 0) mkdirSync('/run/sshd', { recursive: true });
    if (!existsSync(this.env.SLURM_CONF)) this.#write('slurm.conf', '');
    this.#daemon('sshd', '-D', '-f', config);
    await until(() => existsSync(this.file('sshd.pid')));
  }

  async #startSlurm(): Promise<void> {
    const { username } = userInfo();
    const socket = this.file('munge.socket');
    writeFileSync(this.file('munge.key'), randomBytes(128), { mode: 0o600 });
    const files = ['key', 'pid', 'seed', 'log'].map((kind) => `--${kind}-file=${this.file(`munge.${kind}`)}`);
    this.#daemon('munged', '--foreground', '--force', `--socket=${socket}`, ...files);
    this.#write(
      'slurm.conf',
      `ClusterName=test
      SlurmctldHost=localhost(127.0.0.1)
      SlurmctldPort=${await findFreePort()}
      SlurmdPort=${await findFreePort()}
      CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
      SlurmUser=${username}
      SlurmdUser=${username}
      AuthInfo=socket=${socket}
      StateSaveLocation=${this.#folder('controller')}
      SlurmdSpoolDir=${this.#folder('spool')}
      SlurmctldPidFile=${this.file('slurmctld.pid')}
      SlurmdPidFile=${this.file('slurmd.pid')}
      SlurmctldLogFile=${this.file('slurmctld.log')}
      SlurmdLogFile=${this.file('slurmd.log')}
      ProctrackType=proctrack/linuxproc
      TaskPlugin=task/none
      MpiDefault=none
      MailProg=/bin/true
      SelectType=select/cons_tres
      SelectTypeParameters=CR_Core_Memory
      DefMemPerCPU=400
      SchedulerType=sched/builtin
      SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
      SlurmdParameters=config_overrides
      JobAcctGatherType=jobacct_gather/linux
      JobAcctGatherFrequency=task=1
      JobAcctGatherParams=OverMemoryKill
      PreemptType=preempt/partition_prio
      PreemptMode=CANCEL
      ReturnToService=2
      KillWait=5
      NodeName=localhost NodeAddr=127.0.0.1 CPUs=8 RealMemory=4000
      PartitionName=main Nodes=localhost Default=YES MaxTime=1-00:00:00
      PartitionName=urgent Nodes=localhost PriorityTier=2
      PartitionName=closed Nodes=localhost State=DOWN`,
    );
    await until(() => existsSync(socket));
    this.#daemon('slurmctld', '-D');
    await until(
      () =>
        existsSync(this.file('slurmctld.log')) &&
        /Running as primary/.test(readFileSync(this.file('slurmctld.log'), 'utf8')),
    );
    this.#daemon('slurmd', '-D', '-N', 'localhost');
    await until(async () => (await this.run('sinfo', '-h', '-p', 'main', '-o', '%t')) === 'idle');
    this.#hasSlurm = true;
  }
}
