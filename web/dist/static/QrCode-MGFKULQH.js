import{a as o}from"/static/chunk-E6FMPVQR.js";import"/static/chunk-FA4SJFX5.js";export{o as QrCode};
