#include "column/cell.h"

#include "base/buffer.h"

namespace assay {
namespace {

template <typename T>
void Put(T value, std::string& packed) {
  packed.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <typename T>
T Get(std::string_view& packed) {
  const auto value = LoadUnaligned<T>(packed.data());
  packed.remove_prefix(sizeof value);
  return value;
}

}  // namespace

void Pack(const Cell& child, std::string& packed) {
  Put(static_cast<uint8_t>(child.index()), packed);
  std::visit(
      [&]<typename T>(const T& value) {
        if constexpr (std::is_same_v<T, std::string_view>) {
          Put(static_cast<uint32_t>(value.size()), packed);
          packed += value;
        } else if constexpr (!std::is_same_v<T, std::monostate>) {
          Put(value, packed);
        }
      },
      child);
}

std::vector<Cell> Unpack(std::string_view packed) {
  std::vector<Cell> children;
  while (!packed.empty()) {
    switch (Get<uint8_t>(packed)) {
      case 0:
        children.emplace_back();
        break;
      case 1:
        children.emplace_back(Get<int64_t>(packed));
        break;
      case 2:
        children.emplace_back(Get<double>(packed));
        break;
      case 3:
        children.emplace_back(Get<Int128>(packed));
        break;
      default:
        const auto size = Get<uint32_t>(packed);
        children.emplace_back(packed.substr(0, size));
        packed.remove_prefix(size);
    }
  }
  return children;
}

}  // namespace assay
