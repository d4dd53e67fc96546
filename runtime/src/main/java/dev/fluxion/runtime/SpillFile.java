package dev.fluxion.runtime;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/**
 * A temporary file of arrays of doubles or ints. The operating system deletes it when it is closed or the
 * process ends, however that happens.
 */
final class SpillFile {
  private static final int BUFFER_BYTES = 1 << 18;

  private final Path directory;
  private final FileChannel channel;
  private final ByteBuffer buffer =
      ByteBuffer.allocate(BUFFER_BYTES).order(ByteOrder.nativeOrder());

  /** The positions of the slots that are not in use, by their size. */
  private final Map<Long, Deque<Long>> freeSlots = new HashMap<>();

  private long end;

  /** Where one array is. */
  record Extent(SpillFile file, long position, long bytes) {
    /** Fills the start of an array of the type that was written, and returns it. */
    <A> A read(A array) {
      file.transfer(this, array, false);
      return array;
    }

    /** Lets the file use the space again. */
    void free() {
      synchronized (file) {
        file.slotsFor(bytes).push(position);
      }
    }
  }

  private SpillFile(Path directory, FileChannel channel) {
    this.directory = directory;
    this.channel = channel;
  }

  static SpillFile in(Path directory) {
    try {
      Path path = Files.createTempFile(directory, "fluxion-", ".tape");
      try {
        return new SpillFile(
            directory,
            FileChannel.open(
                path,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE));
      } catch (IOException e) {
        Files.deleteIfExists(path);
        throw e;
      }
    } catch (IOException e) {
      throw new TapeException(
          "The tape cannot make a spill file in %s (%s). Name a directory that can be written in -D%s or TapeBudget."
              .formatted(directory, e, BudgetProperties.SPILL),
          e);
    }
  }

  /** Writes the first {@code count} entries of an array. */
  synchronized Extent write(Object array, int count) {
    long bytes = (long) count * width(array);
    Long free = slotsFor(bytes).poll();
    Extent extent = new Extent(this, free == null ? end : free, bytes);
    end += free == null ? slotSize(bytes) : 0;
    transfer(extent, array, true);
    return extent;
  }

  void close() {
    try {
      channel.close();
    } catch (IOException e) {
      // Nothing in the file is needed any more, and the descriptor is released all the same.
    }
  }

  private Deque<Long> slotsFor(long bytes) {
    return freeSlots.computeIfAbsent(slotSize(bytes), unused -> new ArrayDeque<>());
  }

  /** Rounds up by at most an eighth, so that there are few sizes and slots find new users. */
  private static long slotSize(long bytes) {
    long step = Math.max(1, Long.highestOneBit(bytes) / 8);
    return (bytes + step - 1) / step * step;
  }

  private static int width(Object array) {
    return array instanceof double[] ? Double.BYTES : Integer.BYTES;
  }

  private synchronized void transfer(Extent extent, Object array, boolean writing) {
    // A channel closes itself if it finds its thread interrupted.
    boolean interrupted = Thread.interrupted();
    try {
      for (long done = 0; done < extent.bytes(); done += BUFFER_BYTES) {
        buffer.clear().limit((int) Math.min(BUFFER_BYTES, extent.bytes() - done));
        int from = (int) (done / width(array));
        if (writing) {
          writeBuffer(array, from, extent.position() + done);
        } else {
          readBuffer(array, from, extent.position() + done);
        }
      }
    } catch (IOException e) {
      throw new TapeException(
          writing
              ? "The tape cannot write more than %s to its spill file in %s (%s). If the disk is full, make room, spill to another directory, or record less with @Checkpoint."
                  .formatted(Sizes.describe(extent.position()), directory, e)
              : "The tape cannot read its spill file in %s (%s).".formatted(directory, e),
          e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void writeBuffer(Object array, int from, long position) throws IOException {
    if (array instanceof double[] doubles) {
      buffer.asDoubleBuffer().put(doubles, from, buffer.limit() / Double.BYTES);
    } else {
      buffer.asIntBuffer().put((int[]) array, from, buffer.limit() / Integer.BYTES);
    }
    while (buffer.hasRemaining()) {
      channel.write(buffer, position + buffer.position());
    }
  }

  private void readBuffer(Object array, int from, long position) throws IOException {
    while (buffer.hasRemaining()) {
      if (channel.read(buffer, position + buffer.position()) < 0) {
        throw new IOException("it has been cut short");
      }
    }
    buffer.flip();
    if (array instanceof double[] doubles) {
      buffer.asDoubleBuffer().get(doubles, from, buffer.limit() / Double.BYTES);
    } else {
      buffer.asIntBuffer().get((int[]) array, from, buffer.limit() / Integer.BYTES);
    }
  }
}
