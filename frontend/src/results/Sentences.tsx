export function Sentences({ sentences }: { sentences: string[] }) {
  return (
    <div className="card stack tight">
      {sentences.map((sentence) => (
        <p key={sentence} className="prose">
          {sentence}
        </p>
      ))}
    </div>
  );
}
