import { currentSoul } from "@/lib/souls";

export async function GET(): Promise<Response> {
  const soul = await currentSoul();
  return new Response(await soul.export(), {
    headers: {
      "content-type": "application/json",
      "content-disposition": 'attachment; filename="soul.json"',
      "cache-control": "no-store",
    },
  });
}
