import{a as o}from"/static/chunk-XLS3I3LQ.js";import"/static/chunk-7PVFAQDO.js";export{o as QrCode};
