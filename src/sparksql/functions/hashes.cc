#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <array>
#include <bit>
#include <cmath>

#include "base/buffer.h"
#include "sparksql/functions/families.h"
#include "sparksql/ordering.h"

namespace assay::sparksql {
namespace {

Cell Digest(const Args& a, const EVP_MD* algorithm) {
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  unsigned size = 0;
  if (EVP_Digest(a.Text(0).data(), a.Text(0).size(), digest.data(), &size, algorithm, nullptr) == 0) {
    throw BadValue("OpenSSL does not offer {}", EVP_MD_get0_name(algorithm));
  }
  return a.Keep(fmt::format("{:02x}", fmt::join(std::span(digest).first(size), "")));
}

Cell Sha2(const Args& a) {
  for (const EVP_MD* algorithm : {EVP_sha256(), EVP_sha224(), EVP_sha384(), EVP_sha512()}) {
    if (a.Int(1) == 0 || a.Int(1) == int64_t{8} * EVP_MD_get_size(algorithm)) return Digest(a, algorithm);
  }
  return {};
}

/// 32-bit Murmur3, except that Spark mixes in each of the last bytes as a word of its own.
uint32_t Murmur3(std::string_view bytes, uint32_t hash) {
  const auto mix = [&](int32_t word) {
    hash ^= std::rotl(static_cast<uint32_t>(word) * 0xCC9E2D51, 15) * 0x1B873593;
    hash = (std::rotl(hash, 13) * 5) + 0xE6546B64;
  };
  size_t i = 0;
  for (; i + 4 <= bytes.size(); i += 4) mix(LoadUnaligned<int32_t>(bytes.data() + i));
  for (; i < bytes.size(); ++i) mix(std::bit_cast<int8_t>(bytes[i]));
  hash ^= static_cast<uint32_t>(bytes.size());
  hash = (hash ^ (hash >> 16)) * 0x85EBCA6B;
  hash = (hash ^ (hash >> 13)) * 0xC2B2AE35;
  return hash ^ (hash >> 16);
}

template <typename T>
uint32_t HashBytesOf(T value, uint32_t seed) {
  return Murmur3({reinterpret_cast<const char*>(&value), sizeof value}, seed);
}

/// The fewest bytes that hold it with its sign, the highest first.
std::string BigIntegerBytes(Int128 value) {
  std::string bytes(1, static_cast<char>(value));
  while (value >> 7 != 0 && value >> 7 != -1) bytes.insert(0, 1, static_cast<char>(value >>= 8));
  return bytes;
}

uint32_t HashCell(const Type& type, const Cell& cell, uint32_t seed) {
  if (const auto* integer = std::get_if<int64_t>(&cell)) {
    const bool wide = type.id == TypeId::kLong || type.id == TypeId::kTimestamp || IsDuration(type);
    return wide ? HashBytesOf(*integer, seed) : HashBytesOf(static_cast<int32_t>(*integer), seed);
  }
  if (const auto* real = std::get_if<double>(&cell)) {
    const double canonical = std::isnan(*real) ? std::nan("") : *real + 0.0;
    return type.id == TypeId::kFloat ? HashBytesOf(static_cast<float>(canonical), seed) : HashBytesOf(canonical, seed);
  }
  if (const auto* unscaled = std::get_if<Int128>(&cell)) {
    if (CarrierOf(type) == Carrier::kBigint) return HashBytesOf(static_cast<int64_t>(*unscaled), seed);
    return Murmur3(BigIntegerBytes(*unscaled), seed);
  }
  if (IsNull(cell)) return seed;
  if (type.IsText()) return Murmur3(std::get<std::string_view>(cell), seed);
  size_t i = 0;
  for (const Cell& child : Unpack(std::get<std::string_view>(cell))) {
    seed = HashCell(type.children[i++ % type.children.size()].type, child, seed);
  }
  return seed;
}

Typed Hash(Call& call) {
  for (const Typed& arg : call.args) RequireOrdered(arg.type, call.place());
  return call.SeeingNulls(TypeId::kInt, [types = TypesOf(call.args)](const Args& a) {
    uint32_t hash = 42;
    for (size_t i = 0; i < a.size(); ++i) hash = HashCell(types[i], a[i], hash);
    return IntCell(static_cast<int32_t>(hash));
  });
}

}  // namespace

Functions HashFunctions() {
  return {
      {"md5", "binary", Native(TypeId::kString, [](const Args& a) { return Digest(a, EVP_md5()); })},
      {"sha1, sha", "binary", Native(TypeId::kString, [](const Args& a) { return Digest(a, EVP_sha1()); })},
      {"sha2", "binary, int", Native(TypeId::kString, Sha2)},
      {"hash", "any, any*", Hash},
  };
}

}  // namespace assay::sparksql
