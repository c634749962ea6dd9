import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  root: import.meta.dirname,
  plugins: [react()],
  resolve: { alias: { "@": `${import.meta.dirname}/src` } },
  build: { reportCompressedSize: false, chunkSizeWarningLimit: 1500 },
  server: {
    // The server refuses a foreign Host or Origin, so `npm run dev` passes its own address through.
    proxy: { "/api": { target: process.env.OGIVE_URL ?? "http://127.0.0.1:8000", changeOrigin: false } },
  },
});
