import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { crc32, deflateSync } from 'node:zlib';
import { temporaryFolder } from './server';

/** As Playwright's `setFiles` takes it. */
export interface TestFile {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

export const sha256 = (bytes: Buffer | string) => createHash('sha256').update(bytes).digest('hex');

const words = (...values: number[]) => Buffer.from(new Uint32Array(values).buffer).swap32();

function chunk(type: string, data: Buffer) {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([words(data.length), body, words(crc32(body))]);
}

/** A PNG whose bytes follow from its name. `padding` makes the file larger by that many bytes. */
export function photo(name: string, { width = 120, height = 80, padding = 0 } = {}): TestFile {
  const colour = Buffer.from(sha256(name), 'hex').subarray(0, 3);
  const row = Buffer.concat([Buffer.of(0), Buffer.alloc(width * 3, colour)]);
  const buffer = Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', Buffer.concat([words(width, height), Buffer.of(8, 2, 0, 0, 0)])),
    chunk('IDAT', deflateSync(Buffer.alloc(row.length * height, row))),
    chunk('paDd', Buffer.concat([Buffer.from(name), Buffer.alloc(padding)])),
    chunk('IEND', Buffer.alloc(0)),
  ]);
  return { name, mimeType: 'image/png', buffer };
}

/** A PNG of soft colours that passes for a photo. One scene gives the same picture at any width. */
export function landscape(name: string, scene: string, width: number): TestFile {
  const colours = createHash('shake256', { outputLength: 16 * 12 * 3 })
    .update(scene)
    .digest();
  const source = ['-f', 'rawvideo', '-pix_fmt', 'rgb24', '-s', '16x12', '-i', '-'];
  const output = ['-vf', `scale=${width}:-1:flags=bilinear+accurate_rnd`, '-c:v', 'png', '-f', 'image2pipe', '-'];
  return {
    name,
    mimeType: 'image/png',
    buffer: execFileSync('ffmpeg', ['-v', 'error', ...source, ...output], { input: colours }),
  };
}

function ffmpeg(name: string, mimeType: string, seconds: number, options: string[]): TestFile {
  const folder = temporaryFolder();
  const source = `testsrc=size=160x120:rate=10:duration=${seconds}`;
  execFileSync('ffmpeg', ['-v', 'error', '-f', 'lavfi', '-i', source, ...options, join(folder, name)]);
  const buffer = readFileSync(join(folder, name));
  rmSync(folder, { recursive: true });
  return { name, mimeType, buffer };
}

export const video = (name: string, seconds: number) =>
  ffmpeg(name, 'video/mp4', seconds, ['-c:v', 'libx264', '-pix_fmt', 'yuv420p', '-g', '10']);

/** A video that only some browsers play, so that it gets a copy. */
export const rareVideo = (name: string, seconds: number) =>
  ffmpeg(name, 'video/mp4', seconds, ['-c:v', 'libvpx-vp9', '-deadline', 'realtime', '-pix_fmt', 'yuv420p']);

/** A JPEG with a clip at its end, as Android's cameras write them. */
export function motionPhoto(name: string): TestFile {
  const still = ffmpeg(name, 'image/jpeg', 1, ['-frames:v', '1']);
  const clip = video('clip.mp4', 3).buffer;
  const xmp = Buffer.from(
    `http://ns.adobe.com/xap/1.0/\0<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">` +
      `<rdf:Description xmlns:GCamera="http://ns.google.com/photos/1.0/camera/" GCamera:MicroVideo="1" ` +
      `GCamera:MicroVideoVersion="1" GCamera:MicroVideoOffset="${clip.length}"/></rdf:RDF></x:xmpmeta>`,
  );
  const segment = Buffer.concat([words(0xffe10000 + xmp.length + 2), xmp]);
  return { ...still, buffer: Buffer.concat([still.buffer.subarray(0, 2), segment, still.buffer.subarray(2), clip]) };
}
