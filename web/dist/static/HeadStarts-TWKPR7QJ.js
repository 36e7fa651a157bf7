import{a as o}from"/static/chunk-FLTPXFPB.js";import"/static/chunk-SSR6AVCH.js";export{o as HeadStarts};
