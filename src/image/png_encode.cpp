#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <bit>
#include <memory>
#include <utility>

#include "image/formats.hpp"

// The PNG libraries all deflate with zlib, which takes several times as long as drawing a sky.
// This frames ISA-L's stream as PNG chunks (ISO/IEC 15948, sections 5, 9 and 11).
namespace skybake {
namespace {

constexpr std::size_t batch_bytes = std::size_t{512} << 10;  // Stays in cache until it is deflated.

Bytes big_endian(std::uint32_t value) {
  return {char(value >> 24), char(value >> 16), char(value >> 8), char(value)};
}

void add_chunk(std::FILE* file, std::string_view type, std::string_view data) {
  put(file, big_endian(data.size()));
  std::uint32_t check = 0;
  for (const std::string_view part : {type, data}) {
    put(file, part);
    check =
        crc32_gzip_refl(check, reinterpret_cast<const unsigned char*>(part.data()), part.size());
  }
  put(file, big_endian(check));
}

/// The Sub filter: each byte less that of the pixel to its left. On dithered skies it packs about
/// as well as Paeth, and reads back twice as fast. `Swap` turns 16-bit samples big-endian.
template <std::size_t Swap>
void filter_row(const std::uint8_t* __restrict row, std::size_t row_bytes, std::size_t pixel_bytes,
                std::uint8_t* __restrict filtered) {
  *filtered++ = 1;
  for (std::size_t i = 0; i < pixel_bytes; ++i) filtered[i] = row[i ^ Swap];
#pragma omp simd
  for (std::size_t i = pixel_bytes; i < row_bytes; ++i) {
    filtered[i] = row[i ^ Swap] - row[(i - pixel_bytes) ^ Swap];
  }
}

class DataChunks {
 public:
  explicit DataChunks(std::FILE* file) : file_(file) {
    isal_deflate_init(stream_.get());
    stream_->level = 1;
    stream_->level_buf = tables_.get();
    stream_->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
  }

  void add(std::uint8_t* rows, std::size_t size, bool is_last) {
    adler_ = isal_adler32(adler_, rows, size);
    stream_->next_in = rows;
    stream_->avail_in = size;
    stream_->end_of_stream = std::uint16_t(is_last);
    if (!std::exchange(has_started_, true)) start();
    do {
      stream_->next_out = packed_.get();
      stream_->avail_out = batch_bytes;
      if (isal_deflate(stream_.get()) != COMP_OK) throw std::logic_error("deflate was misused");
      const std::size_t count = batch_bytes - stream_->avail_out;
      if (count > 0) add_chunk(file_, "IDAT", {reinterpret_cast<char*>(packed_.get()), count});
    } while (is_last ? stream_->internal_state.state != ZSTATE_END : stream_->avail_in > 0);
    if (is_last) add_chunk(file_, "IDAT", big_endian(adler_));
  }

 private:
  // With no history, ISA-L 2.30 hashes its own address, and the bytes would vary from run to run.
  // So after zlib's header the first byte is a stored block, and is the history of the rest.
  void start() {
    add_chunk(file_, "IDAT",
              Bytes{0x78, 1, 0, 1, 0, char(0xfe), char(0xff), char(*stream_->next_in)});
    isal_deflate_set_dict(stream_.get(), stream_->next_in++, 1);
    --stream_->avail_in;
  }

  using Buffer = std::unique_ptr<std::uint8_t[]>;
  std::FILE* file_;
  bool has_started_ = false;
  std::uint32_t adler_ = 1;
  std::unique_ptr<isal_zstream> stream_ = std::make_unique<isal_zstream>();
  Buffer tables_ = std::make_unique<std::uint8_t[]>(ISAL_DEF_LVL1_DEFAULT);
  Buffer packed_ = std::make_unique_for_overwrite<std::uint8_t[]>(batch_bytes);
};

}  // namespace

void write_png(std::FILE* to, const Image& image) {
  const bool is_deep = image.type() == SampleType::u16;
  const char depth = is_deep ? 16 : 8;
  const char color_type = image.channels() == 4 ? 6 : 2;
  put(to, "\x89PNG\r\n\x1a\n");
  add_chunk(
      to, "IHDR",
      big_endian(image.width()) + big_endian(image.height()) + Bytes{depth, color_type, 0, 0, 0});

  const auto filter =
      is_deep && std::endian::native == std::endian::little ? filter_row<1> : filter_row<0>;
  const std::size_t row_bytes = image.width() * image.pixel_bytes();
  const auto* row = reinterpret_cast<const std::uint8_t*>(image.bytes().data());
  const auto batch = std::make_unique_for_overwrite<std::uint8_t[]>(batch_bytes + row_bytes + 1);
  DataChunks chunks(to);
  std::size_t filled = 0;
  for (int rows_left = image.height(); rows_left-- > 0; row += row_bytes) {
    filter(row, row_bytes, image.pixel_bytes(), &batch[filled]);
    filled += row_bytes + 1;
    if (filled >= batch_bytes || rows_left == 0) {
      chunks.add(batch.get(), filled, rows_left == 0);
      filled = 0;
    }
  }
  add_chunk(to, "IEND", "");
}

}  // namespace skybake
