// The system calls that fs is written on.

interface Host {
  systemCalls(): {
    /** Makes a call at once. */
    call(trip: Trip): void;
    /** Has the thread pool make a call, and calls back in a poll phase. */
    submit(label: string, trip: Trip, callback: () => void): void;
  };
}

/** One of {@link SystemCalls}. Once it is made, it has a result, the code of an error, or the text of a gap. */
interface Trip<Result = any> {
  name: keyof SystemCalls;
  args: unknown[];
  /** Whether its callback only starts another trip. */
  unseen?: boolean;
  result: Result;
  code?: string;
  gap?: string;
}

/** The times are microseconds since 1970. */
type FileStatus = Record<'ino' | 'mode' | 'nlink' | 'size' | 'born' | 'accessed' | 'modified' | 'changed', number>;

type FolderEntry = { name: string; mode: number };

/** They have the names that Node's errors give them. An offset of -1 stands for the descriptor's position. */
interface SystemCalls {
  access(path: string, mode: number): void;
  chmod(path: string, mode: number): void;
  chown(path: string): void;
  lchown(path: string): void;
  copyfile(from: string, to: string, exclusive: boolean): void;
  link(from: string, to: string): void;
  lstat(path: string): FileStatus;
  lutime(path: string, accessed: number, modified: number): void;
  mkdir(path: string, mode: number): void;
  mkdtemp(prefix: string): string;
  open(path: string, flags: number, mode: number): number;
  readlink(path: string): string;
  realpath(path: string): string;
  rename(from: string, to: string): void;
  rmdir(path: string): void;
  scandir(path: string): FolderEntry[];
  stat(path: string): FileStatus;
  symlink(target: string, path: string): void;
  unlink(path: string): void;
  utime(path: string, accessed: number, modified: number): void;

  close(fd: number): void;
  fchmod(fd: number, mode: number): void;
  fchown(fd: number): void;
  fdatasync(fd: number): void;
  fstat(fd: number): FileStatus;
  fsync(fd: number): void;
  ftruncate(fd: number, length: number): void;
  futime(fd: number, accessed: number, modified: number): void;
  read(fd: number, length: number, offset: number): Uint8Array;
  write(fd: number, bytes: Uint8Array, offset: number): void;
}
