// Groups that are launched as a cluster, and so reach each other's local memory. Every group is in one, if only of its
// own.
#include "kernels/dialect/ptx_sm90.cl"

// A local address, as that of the same place in the group of this rank.
INLINE uint InGroup(uint rank, uint address) {
  asm("mapa.shared::cluster.u32 %0, %0, %1;" : "+r"(address) : "r"(rank));
  return address;
}

// For all work-items of the cluster that have not returned. It does not order their accesses, and so waits for no
// store.
INLINE void MeetCluster() { asm volatile("barrier.cluster.arrive.relaxed;\nbarrier.cluster.wait;" ::: "memory"); }

// Shows the barriers that this work-item has set up to those that it meets next.
INLINE void PublishBarriers() { asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory"); }

// LoadBox, to the same place and barrier in each group whose rank is a bit of `ranks`.
INLINE void LoadBoxForAll(uint ranks, uint destination, ulong map, int position, int line, const Member member,
                          uint barrier_address) {
  asm volatile("cp.async.bulk.tensor" TENSOR_RANK
               ".shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster [%0], [%1, " COORDINATES
               "], [%6], %7;"
               :
               : "r"(destination), "l"(map), "r"(position), "r"(line), "r"(member.inner), "r"(member.outer),
                 "r"(barrier_address), "h"((ushort)ranks)
               : "memory");
}

// To another group, whose barrier counts the bytes.
INLINE void SendFourValues(uint address, const Value* from, uint barrier_address) {
  asm volatile("st.async.shared::cluster.mbarrier::complete_tx::bytes.v4" ACC_TYPE " [%0], {%1, %2, %3, %4}, [%5];"
               :
               : "r"(address), ACC_REGISTER(from[0]), ACC_REGISTER(from[1]), ACC_REGISTER(from[2]),
                 ACC_REGISTER(from[3]), "r"(barrier_address)
               : "memory");
}
