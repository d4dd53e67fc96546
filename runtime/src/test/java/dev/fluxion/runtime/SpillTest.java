package dev.fluxion.runtime;

import static dev.fluxion.runtime.Messages.assertThrowsSaying;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SpillTest {
  private static final int BUDGET = 1 << 16;

  private final Path folder;

  SpillTest(@TempDir Path folder) {
    this.folder = folder;
  }

  private Tape open() {
    return TapeBudget.ofBytes(BUDGET).spillingTo(folder).call(Tape::open);
  }

  private static void push(Tape tape, int count) {
    for (int i = 0; i < count; i++) {
      tape.pushDouble(i);
      tape.pushInt(-i);
    }
  }

  private static void pop(Tape tape, int count) {
    for (int i = count - 1; i >= 0; i--) {
      assertEquals(i, tape.popDouble());
      assertEquals(-i, tape.popInt());
    }
  }

  @Test
  void anyMixOfBlocksValuesAndWorkersComesBack() {
    for (int seed = 0; seed < 6; seed++) {
      try (Tape tape = open()) {
        TapeTest.exercise(tape, new Random(seed), 5);
        for (int round = 0; round < 3; round++) {
          push(tape, 3000);
          Workers.record(tape, 3, (own, worker) -> push(own, 4000 * worker));
        }
        for (int round = 0; round < 3; round++) {
          Workers.replay(tape, 3, (own, worker) -> {
            TapeTest.exercise(own, new Random(worker), 2);
            pop(own, 4000 * worker);
          });
          pop(tape, 3000);
        }
        TapeTest.assertEmpty(tape);
      }
    }
  }

  @Test
  void theHeapHoldsLittleMoreThanTheBudget() {
    try (Tape tape = open()) {
      for (int round = 0; round < 10; round++) {
        Workers.record(tape, 2, (own, worker) -> push(own, 20_000));
        push(tape, 20_000);
        assertTrue(tape.account().ledger.room() > -BUDGET / 16);
      }
    }
  }

  @Test
  void aLevelThatWaversCausesNoTraffic() {
    assertEquals(bytesSpilledByWavering(1), bytesSpilledByWavering(50), BUDGET / 16.0);
  }

  private double bytesSpilledByWavering(int times) {
    try (TapeReport report = TapeReport.start()) {
      try (Tape tape = open()) {
        push(tape, 50_000);
        for (int time = 0; time < times; time++) {
          push(tape, 3000);
          pop(tape, 3000);
        }
        pop(tape, 50_000);
      }
      assertTrue(report.spilledBytes() > 500_000);
      return (double) report.spilledBytes();
    }
  }

  @Test
  void anInterruptedThreadSpillsAndStaysInterrupted() {
    try (Tape tape = open()) {
      Thread.currentThread().interrupt();
      push(tape, 20_000);
      pop(tape, 20_000);
      assertTrue(Thread.interrupted());
    }
  }

  @Test
  void aDirectoryThatIsGoneIsNamed() {
    Path gone = folder.resolve("gone");
    try (Tape tape = TapeBudget.ofBytes(BUDGET).spillingTo(gone).call(Tape::open)) {
      assertThrowsSaying(TapeException.class, () -> push(tape, 20_000), gone.toString());
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void filesGoWithTheirTapesAndPullbacks() throws IOException {
    Recording recording = new Recording("Model.f");
    try (Tape abandoned = open()) {
      push(abandoned, 20_000);
      assertEquals(1, openFiles());
      recording.keepTape(abandoned);
      assertEquals(2, openFiles());
    }
    assertEquals(1, openFiles());
    Replay late = recording.replay();
    try (Tape tape = open()) {
      recording.replay().load(tape);
      recording.close();
      pop(tape, 20_000);
      assertThrowsSaying(IllegalStateException.class, () -> late.load(tape), "Model.f is closed");
    }
    assertEquals(0, openFiles());
  }

  private long openFiles() throws IOException {
    long count = 0;
    for (File descriptor : Objects.requireNonNull(new File("/proc/self/fd").listFiles())) {
      Path link = descriptor.toPath();
      count +=
          Files.isSymbolicLink(link) && Files.readSymbolicLink(link).startsWith(folder.toRealPath())
              ? 1
              : 0;
    }
    return count;
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aKilledProcessLeavesNoFile() throws IOException, InterruptedException {
    Process child = start("unlimited");
    try {
      assertEquals("spilled", child.inputReader().readLine());
    } finally {
      child.destroyForcibly().waitFor();
    }
    assertEquals(List.of(), List.of(folder.toFile().list()));
  }

  /** A limit on the size of files stands for the disk. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskIsNamed() throws IOException, InterruptedException {
    Process child = start("200");
    try {
      String output = child.inputReader().readLine();
      assertTrue(
          output.contains("TapeException")
              && output.contains(folder + " (")
              && output.contains("disk is full"),
          output);
    } finally {
      child.destroyForcibly().waitFor();
    }
  }

  private Process start(String mostBlocks) throws IOException {
    return new ProcessBuilder(
            "sh",
            "-c",
            "ulimit -f $0 && exec \"$@\"",
            mostBlocks,
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:-UsePerfData",
            "-Dfluxion.tape.budget=64k",
            "-Dfluxion.tape.spill=" + folder,
            "-cp",
            System.getProperty("java.class.path"),
            Child.class.getName())
        .start();
  }

  /** Spills, says how that went, and waits. */
  static final class Child {
    private Child() {}

    public static void main(String[] arguments) throws IOException {
      try (Tape tape = Tape.open()) {
        push(tape, 100_000);
        System.out.println("spilled");
        System.in.readAllBytes();
      } catch (TapeException failure) {
        System.out.println(failure);
      }
    }
  }
}
