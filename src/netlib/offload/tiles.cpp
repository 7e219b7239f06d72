// The general product, tile by tile as gemm_tiling.hpp lays out.
#include <algorithm>
#include <vector>

#include "core/error.hpp"
#include "core/log.hpp"
#include "netlib/host/gemm.hpp"
#include "netlib/offload/gemm_tiling.hpp"
#include "netlib/offload/routines.hpp"

namespace twinblast::netlib {
namespace {

using support::BufferHandle;

// One operand's buffers, which its tiles take in turn.
class Ring {
 public:
  Ring(const BufferHandle* buffers, Index count) : buffers_(buffers), held_(count, -1) {}

  // Gives the tile a buffer. Unless it is still there, or not read, its upload is added to `transfers`.
  BufferHandle Place(Index tile, const Region& region, bool is_read, std::vector<Transfer>& transfers) {
    size_t slot = std::find(held_.begin(), held_.end(), tile) - held_.begin();
    if (slot == held_.size()) {
      // Never the buffer of the step that is running, which may have found its tile out of turn.
      if (next_ == latest_) next_ = (next_ + 1) % held_.size();
      slot = next_;
      next_ = (next_ + 1) % held_.size();
      held_[slot] = tile;
      if (is_read) transfers.emplace_back(region, buffers_[slot], false);
    }
    latest_ = slot;
    return buffers_[slot];
  }

 private:
  const BufferHandle* buffers_;
  std::vector<Index> held_;
  size_t next_ = 0;
  size_t latest_ = SIZE_MAX;
};

class TiledProduct {
 public:
  TiledProduct(const Call& call, const GemmTiling& tiling) : call_(call), tiling_(tiling) {}

  void Run(Engine& engine) {
    std::vector<Index> sizes;
    for (const TileBuffers& operand : {tiling_.a, tiling_.b, tiling_.c}) {
      sizes.insert(sizes.end(), operand.count, operand.bytes);
    }
    const std::vector<BufferHandle> buffers = engine.Reserve(sizes);
    Ring a(buffers.data(), tiling_.a.count);
    Ring b(&buffers[tiling_.a.count], tiling_.b.count);
    Ring c(&buffers[tiling_.a.count + tiling_.b.count], tiling_.c.count);

    const Index depths = tiling_.k.count();
    const auto place = [&](Index step) -> Images {
      const Call part = StepOf(step);
      const Index tile = step / depths;
      const Index depth = step % depths;
      return {a.Place(tile % tiling_.m.count() * depths + depth, part.RegionOf(part.a), true, transfers_),
              b.Place(tile / tiling_.m.count() * depths + depth, part.RegionOf(part.b), true, transfers_),
              c.Place(tile, part.RegionOf(part.c), call_.ReadsOutput(), transfers_)};
    };
    const auto carry = [&](const std::function<void()>& meanwhile) {
      engine.crew().Carry(transfers_, meanwhile);
      if (Download() != nullptr) ++tiles_written_;
      transfers_.clear();
    };

    Images next = place(0);
    carry(nullptr);
    for (Index step = 0; step < tiling_.steps(); ++step) {
      const Images images = next;
      const Call part = StepOf(step);
      if (step + 1 < tiling_.steps()) next = place(step + 1);
      carry([&] { engine.Run(part, images); });
      if ((step + 1) % depths == 0) transfers_.emplace_back(part.RegionOf(part.c), images.c, true);
    }
    carry(nullptr);
  }

  bool HasWritten() const {
    const auto is_done = [](const Piece& piece) { return piece.is_done; };
    const Transfer* download = Download();
    return tiles_written_ > 0 ||
           (download != nullptr && std::any_of(download->pieces.begin(), download->pieces.end(), is_done));
  }

  // Computes what Run has left unwritten.
  void FinishOn(Function host) const {
    Index tile = tiles_written_;
    if (const Transfer* download = Download()) {
      const Call begun = TileOf(tile++);
      const auto compute = [&](Index element, Index elements, Index line, Index lines) {
        CallGemm(host, begun.HasRowsAsLines(begun.c) ? begun.Part(line, lines, element, elements)
                                                     : begun.Part(element, elements, line, lines));
      };
      for (const Piece& piece : download->pieces) {
        if (!piece.is_done) download->region.ForEachBlock(piece.offset, piece.bytes, std::cref(compute));
      }
    }
    for (; tile < tiling_.m.count() * tiling_.n.count(); ++tile) CallGemm(host, TileOf(tile));
  }

 private:
  Call TileOf(Index tile) const {
    const Index row = tile % tiling_.m.count();
    const Index column = tile / tiling_.m.count();
    return call_.Part(row * tiling_.m.piece, tiling_.m.SizeOf(row), column * tiling_.n.piece, tiling_.n.SizeOf(column));
  }

  Call StepOf(Index step) const {
    const Index depth = step % tiling_.k.count();
    const Index first = depth * tiling_.k.piece;
    Call part = TileOf(step / tiling_.k.count());
    part.a = part.Block(part.a, 0, part.a.rows, first, tiling_.k.SizeOf(depth));
    part.b = part.Block(part.b, first, tiling_.k.SizeOf(depth), 0, part.b.columns);
    if (depth > 0) part.beta = 1;
    return part;
  }

  // That of the first tile which is not written whole, if it has begun.
  const Transfer* Download() const {
    return !transfers_.empty() && transfers_.front().is_download ? &transfers_.front() : nullptr;
  }

  const Call& call_;
  GemmTiling tiling_;
  std::vector<Transfer> transfers_;
  Index tiles_written_ = 0;
};

}  // namespace

std::exception_ptr RunTiles(Engine& engine, const Call& call, Function host) {
  // Other processes may hold much of the memory, which shows only when an allocation fails. Smaller tiles may do.
  constexpr Index kLeastWorthTrying = 16 << 20;
  for (Index max_bytes = engine.max_bytes();;) {
    const std::optional<GemmTiling> tiling =
        TileGemm(call.c.rows, call.c.columns, call.a.columns, SizeOf(call.element), max_bytes,
                 static_cast<Index>(engine.device().facts().largest_array_bytes));
    if (!tiling) Fail(StatusCode::kTempBufferAllocFailure, "no tiles fit in %ld bytes of device memory", max_bytes);
    if (tiling->steps() > 1) {
      Log("netlib: %s in %ld x %ld x %ld tiles", GemmStem(call.element).c_str(), tiling->m.count(), tiling->n.count(),
          tiling->k.count());
    }
    TiledProduct product(call, *tiling);
    try {
      product.Run(engine);
      return nullptr;
    } catch (const std::exception& error) {
      if (product.HasWritten()) {
        product.FinishOn(host);
        return std::current_exception();
      }
      max_bytes = tiling->bytes() / 2;
      if (!IsOutOfMemory(error) || max_bytes < kLeastWorthTrying) throw;
      engine.Release();
    }
  }
}

}  // namespace twinblast::netlib
