#include <unistd.h>

#include "core/error.hpp"
#include "netlib/offload/routines.hpp"

namespace twinblast::netlib {
namespace {

HostBytes RoomFor(const Region& region) {
  // An allocation beyond the machine's memory would succeed, and the process be killed for using it.
  if (region.bytes() / getpagesize() > sysconf(_SC_PHYS_PAGES) / 16) {
    Fail(StatusCode::kTempBufferAllocFailure, "a copy of %ld bytes is too much for the host", region.bytes());
  }
  return HostBytes(new std::byte[region.bytes()]);
}

}  // namespace

void RunWhole(Engine& engine, const Call& call) {
  const Region a = call.RegionOf(call.a);
  const Region b = call.RegionOf(call.b);
  const Region c = call.RegionOf(call.c);
  const std::vector<support::BufferHandle> buffers = engine.Reserve({a.bytes(), b.bytes(), c.bytes()});

  std::vector<Transfer> uploads = {{a, buffers[0], false}, {b, buffers[1], false}};
  if (call.ReadsOutput()) uploads.emplace_back(c, buffers[2], false);
  std::vector<Transfer> downloads = {{c, buffers[2], true}};
  Transfer& download = downloads.front();
  // If the download breaks off, the host has to start again from what it has overwritten.
  const HostBytes backup = download.pieces.size() > 1 && call.ReadsOutput() ? RoomFor(c) : nullptr;
  download.backup = backup.get();

  engine.crew().Carry(uploads);
  engine.Run(call, {buffers[0], buffers[1], buffers[2]});
  try {
    engine.crew().Carry(downloads);
  } catch (const std::exception&) {
    for (const Piece& piece : download.pieces) {
      if (backup && piece.is_done) c.Unpack(piece.offset, piece.bytes, backup.get() + piece.offset);
    }
    throw;
  }
}

}  // namespace twinblast::netlib
