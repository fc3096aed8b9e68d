// Photos that move.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { TestFile } from './support/files';
import { temporaryFolder } from './support/server';

/** Ten seconds of 160 × 120, whose left half is red and whose right half is blue. */
function redAndBlue(name: string, mimeType: string, options: string[]): TestFile {
  const folder = temporaryFolder();
  const source = 'color=red:size=160x120:rate=5:duration=10,drawbox=x=80:w=80:color=blue:t=fill,noise=alls=9:allf=t';
  execFileSync('ffmpeg', ['-v', 'error', '-f', 'lavfi', '-i', source, ...options, join(folder, name)]);
  const buffer = readFileSync(join(folder, name));
  rmSync(folder, { recursive: true });
  return { name, mimeType, buffer };
}

export const gif = (name: string) => redAndBlue(name, 'image/gif', ['-t', '1']);

/** A TIFF directory of one tag, which starts at `offset` and is followed by that tag's value. */
function directory(offset: number, tag: number, type: number, value: Buffer, count = value.length) {
  const entry = Buffer.alloc(18);
  entry.writeUInt16BE(1, 0);
  entry.writeUInt16BE(tag, 2);
  entry.writeUInt16BE(type, 4);
  entry.writeUInt32BE(count, 6);
  entry.writeUInt32BE(offset + entry.length, 10);
  return Buffer.concat([entry, value]);
}

/** A still and a clip with one content identifier, as an iPhone writes them. */
export function livePhoto(name: string): [still: TestFile, clip: TestFile] {
  const contentId = crypto.randomUUID().toUpperCase();
  const note = Buffer.concat([
    Buffer.from('Apple iOS\0\0\x01MM'),
    directory(14, 0x11, 2, Buffer.from(`${contentId}\0`)),
  ]);
  const exif = Buffer.concat([
    Buffer.from('Exif\0\0MM\0*\0\0\0\x08'),
    directory(8, 0x8769, 4, directory(26, 0x927c, 7, note), 1),
  ]);
  const still = redAndBlue(`${name}.jpg`, 'image/jpeg', ['-frames:v', '1']);
  const marker = Buffer.of(0xff, 0xe1, 0, exif.length + 2);
  const tag = ['-movflags', 'use_metadata_tags', '-metadata', `com.apple.quicktime.content.identifier=${contentId}`];
  return [
    { ...still, buffer: Buffer.concat([still.buffer.subarray(0, 2), marker, exif, still.buffer.subarray(2)]) },
    redAndBlue(`${name}.mov`, 'video/quicktime', ['-c:v', 'libx264', '-pix_fmt', 'yuv420p', ...tag]),
  ];
}
