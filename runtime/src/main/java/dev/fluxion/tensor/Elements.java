package dev.fluxion.tensor;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The numbers of one tensor: blank, which is all zeros without storage; stored; or closed. Only a
 * shadow's are added to. Every method that takes a storage takes over the caller's use of it.
 */
final class Elements {
  private final int[] shape;
  private final int count;
  private final Placement placement;

  private @Nullable Storage storage;

  /** Doubles on the host that were added one at a time, and join the storage when it is next needed. */
  private @Nullable Storage pending;

  private boolean closed;

  Elements(int[] shape, int count, Placement placement, @Nullable Storage storage) {
    this.shape = shape;
    this.count = count;
    this.placement = placement;
    this.storage = storage;
  }

  double get(int position) {
    Storage stored = storage;
    if (stored == null || pending != null) {
      stored = settled();
      if (stored == null) {
        return 0;
      }
    }
    stored.device.hostReads(stored.buffer.type().bytes());
    return stored.host().get(position);
  }

  /** Shows them all to the host, unless they are blank. */
  void readAll(Consumer<HostBuffer> reader) {
    try (Storage stored = share()) {
      if (stored != null) {
        stored.device.hostReads(stored.buffer.bytes());
        reader.accept(stored.host());
      }
    }
  }

  /** Returns the storage, with the caller as one more user, or null if they are blank. */
  synchronized @Nullable Storage share() {
    Storage stored = settled();
    return stored == null ? null : stored.retain();
  }

  /** Like {@link #share}, for a multiple of the numbers. */
  @Nullable
  Storage times(double factor) {
    Storage stored = factor == 0 ? null : share();
    if (stored == null || factor == 1) {
      return stored;
    }
    try (stored) {
      return stored.sibling(to -> stored.device.scale(factor, stored.buffer, to));
    }
  }

  /** Like {@link #share}, on some device, and with zeros in the place of a blank. */
  Storage read(Device device) {
    try (Storage stored = share()) {
      return stored == null ? zerosOn(device) : stored.on(device);
    }
  }

  /** Returns a buffer on some device that nothing else uses, for a kernel to add to. */
  synchronized Buffer writable(Device device) {
    Storage old = settled();
    if (old == null) {
      return replace(zerosOn(device));
    }
    if (old.device != device) {
      return replace(old.as(device, placement.type()));
    }
    return old.claim() ? old.buffer : replace(old.sibling(to -> device.convert(old.buffer, to)));
  }

  /** Adds as many numbers, of any type and from any device. */
  synchronized void add(Storage numbers) {
    Device device = meetingPoint(numbers.device);
    try (Storage term = numbers.exchangeFor(device, placement.type())) {
      requireOpen();
      if (storage == null) {
        storage = term.retain();
        return;
      }
      if (storage.device != device) {
        replace(storage.as(device, placement.type()));
      }
      Storage old = storage;
      if (old.claim()) {
        device.add(old.buffer, term.buffer, old.buffer);
      } else {
        replace(old.sibling(to -> device.add(old.buffer, term.buffer, to)));
      }
    }
  }

  synchronized void addAt(int position, double term) {
    if (pending == null) {
      requireOpen();
      pending = Storage.filled(Device.cpu(), ElementType.DOUBLE, count, 0);
    }
    pending.host().doubles()[position] += term;
  }

  synchronized Device device() {
    return storage == null ? placement.device() : storage.device;
  }

  synchronized boolean isBlank() {
    return storage == null && pending == null && !closed;
  }

  synchronized boolean isClosed() {
    return closed;
  }

  synchronized void clear() {
    if (storage != null) {
      storage.close();
      storage = null;
    }
    if (pending != null) {
      pending.close();
      pending = null;
    }
  }

  synchronized void close() {
    closed = true;
    clear();
  }

  private synchronized @Nullable Storage settled() {
    requireOpen();
    if (pending != null) {
      // It stays in view until it has been added, so that no reader takes the storage for complete.
      add(pending.retain());
      pending.close();
      pending = null;
    }
    return storage;
  }

  /** Loose numbers go to a GPU rather than bring anything back from it. */
  private Device meetingPoint(Device other) {
    Device own = device();
    return placement.loose() && own == Device.cpu() ? other : own;
  }

  private Buffer replace(Storage replacement) {
    if (storage != null) {
      storage.close();
    }
    storage = replacement;
    return replacement.buffer;
  }

  private Storage zerosOn(Device device) {
    return Storage.filled(device, placement.type(), count, 0);
  }

  void requireOpen() {
    if (closed) {
      throw Failures.closed(shape);
    }
  }
}
